// Every figure brings this script, and the first one starts it.
window.figureFitter ??= (() => {
  // Of the layouts that widgets/chart.py sends, show the widest that fits.
  function fit(source) {
    const box = source.closest('[class*="st-key-figure-"]').querySelector('[class*="st-key-chart-"]');
    const plot = box?.querySelector(".js-plotly-plot");
    if (plot?.layout?.datarevision !== source.dataset.figure) return;
    const { width, height, datarevision } = plot.layout;
    source.layouts ??= JSON.parse(source.dataset.layouts).sort((a, b) => a.layout.width - b.layout.width);
    const best = source.layouts.findLast((each) => each.layout.width <= width) ?? source.layouts[0];
    const isMap = Boolean(best.layout.yaxis.scaleanchor);
    box.style.height = `${best.layout.height}px`;
    const isResized = Math.abs(plot.parentElement.clientHeight - height) < 2; // else Streamlit is about to redraw
    // Plotly narrows an axis to keep a map's proportions, and does not widen it again.
    const isShrunk = [plot.layout.xaxis, plot.layout.yaxis].every((axis) => axis.domain?.[0] > 0.005);
    const isStale = plot.layout.meta.width !== best.layout.meta.width || (isMap && isShrunk);
    if (isResized && isStale) {
      const { data, layout, frames } = structuredClone(best);
      const kept = { width, height, datarevision, clickmode: plot.layout.clickmode };
      Plotly.react(plot, { data, frames, layout: { ...layout, ...kept } });
    }
  }
  const fitAll = () => document.querySelectorAll("[data-layouts]").forEach(fit);
  let pending;
  const observer = new MutationObserver(() => {
    cancelAnimationFrame(pending);
    pending = requestAnimationFrame(fitAll);
  });
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["width", "height"] });

  // On a touch, plotly selects the point last hovered over, and keeps the page from scrolling. Without the touch, it
  // gets the mouse events that the browser makes of a tap, which begin with a move to the place tapped.
  const hide = (event) => event.target.matches(".nsewdrag") && event.stopPropagation();
  document.addEventListener("touchstart", hide, { capture: true, passive: true });

  // Each frame of Play redraws the figure, which would lose a click. So a press on the figure stops it.
  function stop({ target }) {
    const plot = target.closest(".js-plotly-plot");
    if (plot?.layout.sliders && !target.closest(".updatemenu-button")) Plotly.animate(plot, [], { mode: "immediate" });
  }
  document.addEventListener("pointerdown", stop, { capture: true });
  return observer;
})();
