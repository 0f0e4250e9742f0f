// Every figure brings this script, and the first one starts it.
window.figureFitter ??= (() => {
  // Tell the app how wide each figure is, so that the next one comes in the layout that fits.
  const widths = new Map();
  function reportWidths() {
    const box = document.querySelector(".st-key-widths input");
    const text = [...widths].map(([key, width]) => `${key}:${width.toFixed(6)}`).join(" ");
    if (!box || box.value === text) return;
    Reflect.set(Object.getPrototypeOf(box), "value", text, box); // past React's own setter, so that React sees a change
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Of the layouts that widgets/chart.py sends, show the widest that fits.
  function fit(source) {
    const box = source.closest('[class*="st-key-figure-"]').querySelector('[class*="st-key-chart-"]');
    const plot = box?.querySelector(".js-plotly-plot");
    if (plot?.layout?.datarevision !== source.dataset.figure) return;
    const { width, height, datarevision } = plot.layout;
    widths.set(source.dataset.key, width);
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

  // Show as many of the labels from Canvas.labels_on_zoom as the part in view has room for.
  function labelZoomed(plot) {
    const index = plot.data?.findIndex((trace) => trace.meta?.onZoom) ?? -1;
    if (index < 0) return;
    const trace = plot.data[index];
    const [[left, right], [bottom, top]] = [plot.layout.xaxis.range, plot.layout.yaxis.range];
    const scale = Math.min(plot.layout.width / (right - left), plot.layout.height / (bottom - top));
    const boxesOf = (points, size) =>
      points.text.map((text, i) => ({ text, x: points.x[i], y: points.y[i], across: 0.29 * text.length * size, size }));
    const inView = ({ x, y }) => left < x && x < right && top < y && y < bottom;
    const overlap = (a, b) =>
      Math.abs(a.x - b.x) * scale < a.across + b.across + 4 && Math.abs(a.y - b.y) * scale < 0.7 * (a.size + b.size);
    const fixed = plot.data.filter((each) => each.mode === "text" && each !== trace);
    const taken = fixed.flatMap((each) => boxesOf(each, each.textfont.size)).filter(inView);
    const shown = [];
    if (right - left < 0.9 * plot.layout.meta.width) {
      for (const box of boxesOf(trace.meta.onZoom, trace.textfont.size).filter(inView)) {
        if (!taken.some((other) => overlap(box, other))) [taken, shown].forEach((list) => list.push(box));
      }
    }
    const [x, y, text] = ["x", "y", "text"].map((name) => shown.map((box) => box[name]));
    if (String(text) !== String(trace.text)) Plotly.restyle(plot, { x: [x], y: [y], text: [text] }, [index]);
  }

  function fitAll() {
    document.querySelectorAll("[data-layouts]").forEach(fit);
    reportWidths();
    document.querySelectorAll(".js-plotly-plot").forEach((plot) => {
      if (plot.on && !plot.labelZoomed) plot.on("plotly_relayout", (plot.labelZoomed = () => labelZoomed(plot)));
    });
  }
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

  // Plotly's own Play cannot be stopped once Streamlit has redrawn the figure, and each of its frames loses a click that
  // comes during it. So here a timer shows the frames, each at one stroke, until the figure is pressed.
  let playing;
  function show(plot, step) {
    const source = plot.closest('[class*="st-key-figure-"]')?.querySelector("[data-layouts]");
    const frame = source?.layouts?.find((each) => each.layout.meta.width === plot.layout?.meta.width)?.frames?.[step];
    if (!frame) return void (playing = null);
    const [x, y, text] = ["x", "y", "text"].map((name) => frame.data.map((trace) => trace[name]));
    Plotly.update(plot, { x, y, text }, { "sliders[0].active": step }, frame.traces);
    playing = setTimeout(show, plot.layout.updatemenus[0].buttons[0].args[1].frame.duration, plot, step + 1);
  }
  function stop({ target }) {
    if (target.closest(".js-plotly-plot") && !target.closest(".updatemenu-button")) playing = clearTimeout(playing);
  }
  function play(event) {
    if (!event.target.closest(".updatemenu-button")) return;
    event.stopPropagation();
    if (playing) return void (playing = clearTimeout(playing));
    const plot = event.target.closest(".js-plotly-plot");
    const { active = 0, steps } = plot.layout.sliders[0];
    show(plot, active === steps.length - 1 ? 0 : active);
  }
  document.addEventListener("pointerdown", stop, { capture: true });
  document.addEventListener("click", play, { capture: true });
  return observer;
})();
