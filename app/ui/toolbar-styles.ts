export const toolbarStyles = /* css */ `
.hadal-toolbar.hadal-panel { display: grid; justify-items: center; gap: 6px; padding: 0; background: none; }
.hadal-tools, .hadal-settings {
  display: flex; flex-wrap: wrap; justify-content: center; border-radius: 10px; background: rgb(3 18 38 / 72%);
  pointer-events: auto;
}
.hadal-toolbar button { border: 0; background: none; color: inherit; font: inherit; cursor: pointer; }
.hadal-toolbar :focus-visible { outline: 2px solid #fff; outline-offset: 1px; }

.hadal-tools { gap: 2px; padding: 4px; }
.hadal-tool { position: relative; display: grid; justify-items: center; min-width: 54px; padding: 6px 4px 3px; border-radius: 7px; }
.hadal-tool svg { width: 22px; height: 22px; fill: none; stroke: currentColor; stroke-width: 1.7; stroke-linecap: round; stroke-linejoin: round; }
.hadal-tool kbd { position: absolute; top: 2px; left: 5px; font: 600 9px/12px system-ui, sans-serif; opacity: 0.7; }
.hadal-caption { font-size: 11px; }
.hadal-divider { width: 1px; margin: 6px 3px; background: rgb(255 255 255 / 18%); }
.hadal-toolbar :is(.hadal-tool, .hadal-choice):hover { background: rgb(255 255 255 / 14%); }
.hadal-toolbar :is(.hadal-tool, .hadal-choice)[aria-pressed='true'] { background: #ffbe1a; color: #10233d; }
.hadal-toolbar [aria-disabled='true'] { opacity: 0.35; cursor: default; }

.hadal-settings { gap: 4px 16px; padding: 6px 12px 8px; font-size: 11px; }
.hadal-heading { display: flex; justify-content: space-between; gap: 6px; margin-bottom: 2px; color: #a9d6ea; }
.hadal-reading { color: #eaf8ff; }
.hadal-slider { display: block; width: 96px; height: 20px; margin: 0; accent-color: #ffbe1a; cursor: pointer; }
.hadal-choices { display: flex; gap: 3px; align-items: center; height: 20px; }
.hadal-choice { padding: 2px 6px; border-radius: 5px; text-transform: capitalize; }
.hadal-swatch { width: 18px; height: 18px; padding: 0; border-radius: 50%; box-shadow: inset 0 0 0 1px rgb(255 255 255 / 35%); }
.hadal-swatch[aria-pressed='true'] { box-shadow: inset 0 0 0 2px #10233d, 0 0 0 2px #ffbe1a; }
.hadal-edit-refusal { max-width: 320px; margin: 0; padding: 6px 12px; border-radius: 10px; background: #ffbe1a; color: #10233d; }

@container (max-width: 620px) {
  .hadal-tool { min-width: 26px; padding: 4px 2px; }
  .hadal-tool kbd, .hadal-caption { display: none; }
}
`;
