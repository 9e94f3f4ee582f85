/** Makes the right dock as narrow as a stick, which keeps it off the submarine on a phone. */
const narrowColumn = (game: string) => /* css */ `
${game} > .hadal-right { width: 112px; }
${game} .hadal-gauges { flex-direction: column; padding: 4px 6px; }
${game} .hadal-gauge { display: flex; align-items: baseline; width: 100px; border: 0; }
${game} .hadal-gauge .hadal-label { flex: 1; font-size: 11px; letter-spacing: 0; text-align: left; text-transform: none; }
${game} .hadal-value { font-size: 13px; }
${game} .hadal-unit { margin-left: 2px; font-size: 10px; }
${game} .hadal-minimap .hadal-map-canvas { max-width: 100px; max-height: 100px; }
`;

/** The corner buttons, the pause screen and the touch controls. */
export const controlStyles = /* css */ `
.hadal-go, .hadal-plain, .hadal-corner-button, .hadal-touch-button {
  box-sizing: border-box; min-height: 34px; margin: 0; padding: 0 14px; border: 1px solid rgb(255 255 255 / 18%);
  border-radius: 7px; background: #143a63; color: inherit; font: inherit; cursor: pointer;
}
.hadal-go { border-color: transparent; background: #ffbe1a; color: #1d1500; font-weight: 600; }
:is(.hadal-go, .hadal-plain, .hadal-corner-button):hover { filter: brightness(1.2); }
:is(.hadal-corner, .hadal-pause, .hadal-dialog, .hadal-touch) :focus-visible { outline: 2px solid #8fdcff; outline-offset: 1px; }
.hadal-padded :focus:not(canvas) { outline: 3px solid #8fdcff; outline-offset: 1px; }

.hadal-corner { position: absolute; top: 16px; left: 16px; display: flex; gap: 6px; }
.hadal-corner-button { display: grid; place-items: center; width: 36px; padding: 0; border: 0; background: rgb(3 18 38 / 72%); }
.hadal-corner svg { width: 22px; height: 22px; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; }

.hadal-pause { position: absolute; z-index: 1; inset: 0; display: grid; place-content: center; background: rgb(2 10 24 / 55%); }
.hadal-pause-card { display: grid; gap: 8px; width: 180px; padding: 16px 20px; border-radius: 14px; background: #071f3d; font-size: 14px; text-align: center; }
.hadal-pause-card h2 { margin: 0; font-size: 20px; }
.hadal-pause-hint { margin: 0; color: #a9d6ea; }
.hadal-game:has(.hadal-dialog) .hadal-pause-card { opacity: 0; }

.hadal-touch {
  position: absolute; inset: auto 8px 10px; display: flex; gap: 8px; align-items: end; justify-content: space-between;
  pointer-events: none;
}
.hadal-stick, .hadal-touch-button { background: rgb(3 18 38 / 66%); pointer-events: auto; touch-action: none; }
.hadal-stick {
  display: grid; flex: none; place-items: center; width: min(108px, 28cqw); aspect-ratio: 1; border-radius: 50%;
  box-shadow: inset 0 0 0 1px rgb(255 255 255 / 28%);
}
.hadal-knob { display: grid; place-items: center; width: 50px; height: 50px; border-radius: 50%; background: #27557f; font-size: 12px; }
.hadal-touch-buttons { display: flex; flex-wrap: wrap; gap: 4px; justify-content: center; margin-left: auto; }
.hadal-touch-button { width: 62px; height: 44px; padding: 0; text-align: center; text-align-last: center; appearance: none; }
.hadal-touch-button:active { background: #ffbe1a; color: #1d1500; }
.hadal-touch option { background: #071f3d; color: #eaf8ff; }
.hadal-touching .hadal-help, .hadal-game:has(.hadal-map:not([hidden])) > :is(.hadal-touch, .hadal-corner, .hadal-top, .hadal-left) { display: none; }
.hadal-touching > :is(.hadal-left, .hadal-right) { bottom: 126px; transform: none; }
.hadal-touching :is(.hadal-map-button, .hadal-map-field, .hadal-map-depth) { min-width: 36px; height: 36px; line-height: 34px; }
.hadal-touching .hadal-map-depth { min-width: 96px; }

@container (max-width: 900px) or (max-height: 520px) { .hadal-corner { top: 8px; left: 8px; } }
@container (max-width: 520px) and (max-height: 380px) { .hadal-corner { top: 62px; flex-direction: column; } }
/* A phone held upright: the corner buttons get a row of their own, and nothing is shrunk. */
@container (max-width: 660px) and (min-height: 381px) {
  .hadal-top { top: 50px; left: 8px; right: 8px; }
  .hadal-toolbar { zoom: 1; }
  .hadal-tools { gap: 1px; }
  .hadal-tool { min-width: 32px; padding: 7px 2px; }
  .hadal-left, .hadal-right { transform: none; }
  .hadal-left { max-width: calc(100% - 146px); }
  .hadal-help { gap: 2px 6px; max-height: calc(100cqh - 300px); }
  .hadal-help.hadal-panel { pointer-events: auto; }
  .hadal-keys { flex-wrap: wrap; max-width: 92px; }
  .hadal-touching > :is(.hadal-left, .hadal-right) { bottom: 158px; }
  .hadal-touching > .hadal-right { bottom: 126px; }
  ${narrowColumn('.hadal-game')}
}
/* A phone on its side: the instruments stand over one stick, and the minimap over the other. */
@container (min-width: 560px) and (max-height: 480px) {
  ${narrowColumn('.hadal-touching')}
  .hadal-touching > .hadal-top { left: 128px; right: 128px; }
  .hadal-touching > .hadal-left { left: 128px; }
  .hadal-touching .hadal-minimap.hadal-panel { position: absolute; bottom: 0; left: calc(128px - 100cqw); }
}
@media (prefers-reduced-motion: reduce) {
  .hadal-game *, .hadal-game ::before, .hadal-game ::after { animation: none !important; transition: none !important; }
}
`;
