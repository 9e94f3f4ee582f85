export const expeditionStyles = /* css */ `
.hadal-quest.hadal-panel { display: contents; }
.hadal-quest-guide { display: grid; gap: 8px; justify-items: center; max-width: 460px; text-align: center; text-wrap: balance; }
.hadal-quest-advice, .hadal-quest-card, .hadal-quest-warning, .hadal-quest-status {
  padding: 8px 14px; border-radius: 10px; background: rgb(3 18 38 / 78%);
}
.hadal-quest-guide p, .hadal-quest-logbook p { margin: 0; }
.hadal-quest-prompt { font-size: 14px; }
.hadal-quest-prompt .hadal-key {
  display: inline-block; margin: 0 2px; padding: 2px 7px; background: #ffd45a; color: #04234d; font-size: 13px;
}
[data-quest=teaching] .hadal-quest-prompt { font-size: 16px; }
:is([data-quest=teaching], [data-quest=telling]) .hadal-help { display: none; }
/* With one tool on it, the toolbar would only push the lessons down over the marker. */
[data-quest=teaching] .hadal-toolbar:not(:has(.hadal-tool[aria-pressed=false]:not([hidden]))) { display: none; }
.hadal-quest-choices { display: flex; flex-wrap: wrap; gap: 4px 8px; align-items: center; justify-content: center; margin-top: 6px; }
.hadal-quest-button {
  min-height: 28px; padding: 2px 10px; border: 1px solid rgb(169 214 234 / 45%); border-radius: 7px; background: none;
  color: inherit; font: inherit; font-size: 12px; cursor: pointer; pointer-events: auto;
}
.hadal-quest-button:hover { background: rgb(255 255 255 / 14%); }
.hadal-quest-button:focus-visible { outline: 2px solid #ffd45a; outline-offset: 1px; }
.hadal-quest-pages:focus-visible { border-radius: 10px; outline: 1px solid #7fa6bd; }
.hadal-quest-card { display: grid; gap: 4px; justify-items: center; border: 1px solid #ffd45a; font-size: 14px; text-align: center; }
.hadal-quest-card strong { color: #ffd45a; font-size: 19px; }
.hadal-quest-reward { color: #8ff0c4; font-weight: 600; }
.hadal-quest-warning { background: rgb(122 16 12 / 92%); font-size: 16px; }
.hadal-quest-warning .hadal-track { width: 100%; height: 6px; }
.hadal-game[data-quest=straining]::after {
  content: ''; position: absolute; inset: 0; box-shadow: inset 0 0 14cqmin 1cqmin rgb(230 30 20 / 70%); pointer-events: none;
}
.hadal-quest-status { display: flex; gap: 10px; align-items: center; order: -2; padding: 5px 5px 5px 12px; }

.hadal-quest-marker { position: absolute; top: 50%; left: 50%; width: 0; height: 0; color: #ffd45a; pointer-events: none; }
.hadal-quest-aim {
  position: absolute; top: 50%; left: 50%; width: 8px; height: 8px; margin: -6px; border: 2px solid rgb(255 255 255 / 80%);
  border-radius: 50%; box-shadow: 0 0 2px #000; pointer-events: none;
}
.hadal-quest-sign {
  position: absolute; inset: -9px; border: 3px solid; border-radius: 2px; filter: drop-shadow(0 0 2px #000);
}
.hadal-quest-sign[data-look=faint] { inset: -13px; border-style: dotted; border-radius: 50%; }
.hadal-quest-sign[data-look=arrow] { border-width: 5px 5px 0 0; }
.hadal-quest-range {
  position: absolute; top: 17px; padding: 0 6px; border-radius: 6px; background: rgb(3 18 38 / 78%); translate: -50%;
  font-weight: 600; white-space: nowrap;
}

.hadal-quest-logbook {
  position: absolute; top: 50%; left: 50%; z-index: 2; display: flex; flex-direction: column; box-sizing: border-box;
  width: min(520px, 100% - 16px); max-height: calc(100% - 32px); padding: 12px 16px; translate: -50% -50%;
  border-radius: 12px; background: #061c38; box-shadow: 0 8px 40px rgb(0 0 0 / 50%); font-size: 14px; user-select: text;
}
.hadal-quest-head { display: flex; align-items: center; justify-content: space-between; margin-bottom: 8px; }
.hadal-quest-head h2 { margin: 0; font-size: 18px; }
.hadal-quest-pages { display: grid; gap: 10px; padding: 4px; overflow-y: auto; }
.hadal-quest-pages ol { display: grid; gap: 8px; margin: 0; padding: 0; list-style: none; }
.hadal-quest-pages li { padding-left: 10px; border-left: 3px solid rgb(169 214 234 / 25%); }
.hadal-quest-unfound { color: #a9c4d6; }
@container (max-width: 660px) or (max-height: 480px) {
  .hadal-quest-status { flex-direction: column; gap: 2px; padding: 4px; white-space: nowrap; }
  .hadal-quest-status .hadal-quest-button { padding: 2px 4px; }
}
`;
