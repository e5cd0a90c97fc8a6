"""The studio's style sheet. Its colours are JupyterLab's variables, so it follows the theme."""

from t2s_lab.geometry.render import BACKGROUND
from t2s_lab.widgets.studio.paint import MOVED, RECOLORED

STYLE = (
    f".t2s-studio {{ --stage: rgb{BACKGROUND}; --moved: rgb{MOVED}; --recolored: rgb{RECOLORED}; }}"
    """
.t2s-studio {
  --accent: var(--jp-brand-color1, #1976d2);
  --line: var(--jp-border-color2, #ddd);
  --ink: var(--jp-ui-font-color1, #222);
  --faint: var(--jp-ui-font-color2, #666);
  flex-direction: column; gap: 8px; max-width: 1100px; padding: 12px;
  border: 1px solid var(--line); border-radius: 10px;
  background: var(--jp-layout-color1, white); color: var(--ink); font-family: var(--jp-ui-font-family, sans-serif);
}
.t2s-studio .jupyter-widgets { margin: 0; overflow: visible; }
.t2s-studio > .widget-box { gap: 8px; align-items: center; flex-wrap: wrap; }
.t2s-studio .jupyter-button { width: auto; height: 34px; padding: 0 14px; border-radius: 6px; }
.t2s-studio .mod-primary i { margin-right: 8px; }
.t2s-studio .jupyter-button:disabled { opacity: 0.45; cursor: default; }
.t2s-studio .t2s-style,
.t2s-studio:not(.t2s-pinned) :is(.t2s-before, .t2s-title, .t2s-unpin, .t2s-compare),
.t2s-compare:not(:has(:checked)) .t2s-key { display: none; }

.t2s-studio .t2s-text { flex: 1 1 280px; height: 34px; }
.t2s-studio .t2s-text input[type="text"] { height: 34px; padding: 0 12px; border-radius: 6px; font-size: 16px; }

.t2s-studio > .t2s-panes { position: relative; align-items: start; flex-wrap: nowrap; }
.t2s-pane { position: relative; flex: 1 1 0; min-width: 0; gap: 6px; }
.t2s-studio .t2s-pane .k3d-plot { border-radius: 8px; overflow: hidden; cursor: grab; }
.t2s-studio .t2s-title { position: absolute; z-index: 1; top: 4px; left: 12px; color: #556; font-weight: 600; }

.t2s-studio .t2s-spinner { position: absolute; top: 12px; right: 12px; pointer-events: none; }
.t2s-busy, .t2s-polishing {
  display: block; width: 14px; height: 14px; border: 3px solid #1976d2; border-right-color: transparent;
  border-radius: 50%; animation: t2s-turn 0.8s linear infinite;
}
.t2s-polishing { opacity: 0.25; }
@keyframes t2s-turn { to { rotate: 1turn; } }
@media (prefers-reduced-motion) { .t2s-busy, .t2s-polishing { animation: none; } }

.t2s-studio .t2s-pane .t2s-words {
  display: flex; flex-wrap: wrap; justify-content: center; gap: 3px; min-height: 26px; max-height: 70px; overflow: auto;
}
.t2s-words button {
  max-width: 100%; padding: 3px 7px; overflow: hidden; text-overflow: ellipsis; cursor: pointer;
  border: 1px solid var(--line); border-radius: 13px; background: none; color: inherit;
  font: inherit; font-size: 14px; line-height: 18px;
}
.t2s-words button:hover { border-color: var(--accent); }
.t2s-before button.t2s-marked { background: #e5393530; border-color: #e5393590; text-decoration: line-through; }
.t2s-after button.t2s-marked { background: #2ea04338; border-color: #2ea043; font-weight: 600; }
.t2s-studio .t2s-words button.t2s-unused { background: none; border: 1px dashed #d99a06; color: var(--faint); }
.t2s-studio .t2s-words button[aria-pressed="true"] { background: #fcd34d; border-color: #d99a06; color: #222; }

.t2s-studio .t2s-blend { flex: 1 1 200px; }
.t2s-studio .t2s-blend .widget-label { width: auto; }
.t2s-studio .t2s-compare .widget-checkbox { width: auto; margin-left: 24px; }
.t2s-key span::before { content: "● "; margin-left: 16px; }
.t2s-moved::before { color: var(--moved); }
.t2s-recolored::before { color: var(--recolored); }

.t2s-variations { display: flex; gap: 8px; }
.t2s-variations button {
  display: flex; align-items: start; width: 80px; height: 80px; padding: 2px 5px; cursor: pointer;
  border: 0; border-radius: 8px; background: var(--stage) center / cover; color: #667; font-size: 11px;
}
.t2s-variations button:hover { box-shadow: 0 0 0 1px var(--accent); }
.t2s-variations button[aria-pressed="true"] { box-shadow: 0 0 0 3px var(--accent); }
.t2s-studio .t2s-dials { flex-direction: column; gap: 6px; margin-left: auto; }
.t2s-studio .t2s-dials > * { width: 270px; }
.t2s-studio .t2s-dials .widget-readout { min-width: 32px; }
.t2s-studio .t2s-dials .widget-slider:has([disabled]) { opacity: 0.45; }

.t2s-studio .t2s-message { min-height: 28px; }
.t2s-message span { display: block; line-height: 1.35; overflow-wrap: anywhere; }
.t2s-studio .t2s-message .widget-html-content { align-self: center; }
.t2s-hint { color: var(--faint); }
.t2s-warning, .t2s-error { padding: 5px 10px; border-radius: 6px; }
.t2s-warning { background: #f59e0b38; }
.t2s-error { background: #e5393538; }
.t2s-downloads { display: flex; align-items: center; align-self: end; gap: 6px; color: var(--faint); font-size: 13px; }
.t2s-studio .t2s-downloads button { height: 28px; padding: 0 10px; }
"""
)
