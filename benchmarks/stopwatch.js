// Times a page's script: each picture, and the rest of each animation frame.
{
  let drawings = [];
  let frames = [];

  // A picture begins by clearing its canvas, and has ended by its last mark.
  const prototype = CanvasRenderingContext2D.prototype;
  let drawing;
  for (const name of ["clearRect", "stroke", "fill", "fillRect", "drawImage", "restore"]) {
    const original = prototype[name];
    prototype[name] = function (...given) {
      if (name === "clearRect") {
        // A chart replaces its canvas when its axes change, so a picture is known by its frame.
        const frame = this.canvas.closest(".frame") ?? this.canvas;
        drawing = { context: this, frame, began: performance.now() };
        drawings.push(drawing);
      }
      original.apply(this, given);
      if (drawing?.context === this) drawing.ended = performance.now();
    };
  }

  // Preact renders in a microtask, and uPlot draws in a later one.
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request(async (time) => {
      const [began, before] = [performance.now(), drawings.length];
      callback(time);
      for (let turn = 0; turn < 4; turn++) await null;
      const drawn = drawings.slice(before).map(({ began, ended }) => ended - began);
      if (drawn.length > 0) frames.push(performance.now() - began - drawn.reduce((a, b) => a + b));
    });

  /** The milliseconds since the last call: of each picture on show, and of the frames' rest. */
  window.takeTimes = () => {
    const shown = drawings.filter(({ frame }) => frame.isConnected);
    const pictures = [...Map.groupBy(shown, ({ frame }) => frame)].map(([frame, own]) => ({
      view: frame.dataset.view,
      times: own.map(({ began, ended }) => ended - began),
    }));
    const taken = { pictures, frames };
    [drawings, frames] = [[], []];
    return taken;
  };
}
