export const styles = /* css */ `
body[aria-busy], body[aria-busy] * { cursor: progress !important; }
.hadal-opener, .hadal-menu, .hadal-notices, .hadal-watch {
  box-sizing: border-box; color: #eaf8ff; color-scheme: dark; font: 14px/1.4 system-ui, sans-serif;
}
:where(.hadal-menu, .hadal-notices, .hadal-watch) :where(button, input, select), .hadal-opener {
  box-sizing: border-box; height: 32px; padding: 0 12px; border: 1px solid rgb(255 255 255 / 18%); border-radius: 7px;
  background: #143a63; color: inherit; font: 13px system-ui, sans-serif;
}
:where(.hadal-menu, .hadal-notices, .hadal-watch) button, .hadal-opener { flex: none; cursor: pointer; }
:where(.hadal-menu, .hadal-notices, .hadal-watch) button:hover, .hadal-opener:hover { filter: brightness(1.25); }
:where(.hadal-menu, .hadal-notices, .hadal-watch) :focus-visible, .hadal-opener:focus-visible {
  outline: 2px solid #8fdcff; outline-offset: 1px;
}
.hadal-menu .hadal-field input { scroll-margin: 20px; }
.hadal-primary { border-color: transparent; background: #ffbe1a; color: #1d1500; font-weight: 600; }
.hadal-danger { border-color: transparent; background: #c5321a; font-weight: 600; }
.hadal-opener { position: fixed; top: 16px; right: 16px; border-color: transparent; background: rgb(3 18 38 / 72%); }

.hadal-row { display: flex; flex-wrap: wrap; gap: 6px; align-items: center; }
.hadal-grow { flex: 1 1 150px; min-width: 0; overflow-wrap: anywhere; }
.hadal-name { font-weight: 600; overflow-wrap: anywhere; }
.hadal-detail { color: #a9d6ea; font-size: 12px; }

.hadal-menu {
  width: 640px; max-width: calc(100% - 16px); max-height: calc(100% - 16px); padding: 18px 20px 20px;
  border: 1px solid rgb(255 255 255 / 14%); border-radius: 14px; background: #071f3d;
}
.hadal-menu::backdrop { background: rgb(2 10 24 / 55%); }
.hadal-menu [hidden] { display: none; }
.hadal-lab-link { margin-right: 8px; color: #8fdcff; }
.hadal-menu h1 { flex-basis: auto; margin: 0; font-size: 20px; }
.hadal-menu h2 { margin: 18px 0 6px; font-size: 14px; }
.hadal-menu :is(input, select) { background: #04152b; }
.hadal-menu > p { margin: 8px 0 0; }
.hadal-menu > form { align-items: end; }
.hadal-field { display: grid; flex: 1 1 110px; grid-template-columns: minmax(0, 1fr); gap: 2px; margin-top: 2px; }
.hadal-field > span { color: #a9d6ea; font-size: 12px; }
.hadal-worlds { display: grid; gap: 6px; max-height: 45vh; margin: 12px 0 0; padding: 0; overflow-y: auto; list-style: none; }
.hadal-world { padding: 8px 10px; border-left: 3px solid transparent; border-radius: 8px; background: rgb(255 255 255 / 6%); }
.hadal-world[aria-current='true'] { border-color: #ffbe1a; }

.hadal-notices, .hadal-watch { position: fixed; left: 50%; width: min(560px, 100% - 16px); transform: translateX(-50%); }
.hadal-notices { top: 110px; pointer-events: none; }
.hadal-menu .hadal-notices { position: sticky; top: 0; left: 0; width: auto; transform: none; }
.hadal-notice {
  display: flex; flex-wrap: wrap; gap: 6px 8px; align-items: center; margin-top: 8px; padding: 10px 12px;
  border: 1px solid #ffbe1a; border-radius: 10px; background: #0b2747; pointer-events: auto;
}
.hadal-watch { top: 16px; width: min(460px, 100% - 16px); padding: 8px 12px; border-radius: 10px; background: rgb(3 18 38 / 85%); }
.hadal-watch progress { flex-basis: 60px; accent-color: #ffbe1a; }
/* Tools do nothing in a recording. */
body:has(.hadal-watch) .hadal-toolbar { display: none; }
.hadal-verdict { color: #ffd970; font-weight: 600; }

@media (max-width: 660px) { .hadal-watch { top: auto; bottom: 8px; } .hadal-notices { top: 56px; } }
@media (max-width: 900px), (max-height: 520px) { .hadal-opener { top: 8px; right: 8px; height: 34px; } }
@media (max-width: 520px) and (max-height: 380px) { .hadal-opener { top: 62px; } }
body:has(.hadal-inspector) .hadal-opener { right: 336px; }
@media (max-width: 1000px) { body:has(.hadal-inspector) .hadal-opener { top: 62px; } }
`;
