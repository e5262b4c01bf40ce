import uPlot from "uplot";
import { clamp, mix, type Range } from "../numbers";
import type { Appearance } from "./appearance";
import { rgbOf } from "./colors";
import type { Axis, Plot } from "./plot";
import { Sheet, type Size, type Stroke } from "./sheet";

export interface Trace {
  x: number[];
  y: number[];
  stroke: Stroke;
}

type Layer = (sheet: Sheet, plot: Plot) => void;

interface Contents {
  behind: Layer;
  traces: Trace[];
  inFront: Layer;
}

/** Long curves, drawn by uPlot between two layers of ours, so that all axes look alike. */
export class Chart {
  private readonly chart: uPlot;
  /** Makes up for a change of pixel ratio that uPlot was not told of. */
  private readonly zoom: number;
  private contents: Contents | undefined;

  constructor(
    parent: HTMLElement,
    private readonly size: Size,
    { palette, pixelRatio }: Appearance,
    private readonly plot: Plot,
  ) {
    const { width, height } = size;
    this.zoom = pixelRatio / uPlot.pxRatio;
    const zoomed = (length: number) => length * this.zoom;
    const layer = (name: "behind" | "inFront") => (chart: uPlot) => {
      chart.ctx.save();
      const ratio = zoomed(uPlot.pxRatio);
      chart.ctx.setTransform(ratio, 0, 0, ratio, 0, 0);
      this.contents?.[name](new Sheet(chart.ctx, size, palette), plot);
      chart.ctx.restore();
    };
    const options: uPlot.Options = {
      width: zoomed(width),
      height: zoomed(height),
      padding: [plot.top, width - plot.right, height - plot.bottom, plot.left].map(
        zoomed,
      ) as uPlot.Padding,
      scales: { x: scaleOf(plot.axes.x), y: scaleOf(plot.axes.y) },
      series: [{}],
      axes: [{ show: false }, { show: false }],
      cursor: { show: false },
      legend: { show: false },
      pxAlign: false,
      hooks: { drawClear: [layer("behind")], draw: [layer("inFront")] },
    };
    this.chart = new uPlot(options, [[]], parent);
  }

  /** Draws the contents. A trace keeps the stroke that its place in the list was first given. */
  show(contents: Contents): void {
    this.contents = contents;
    const { traces } = contents;
    for (const { stroke } of traces.slice(this.chart.series.length - 1)) {
      this.chart.addSeries(this.seriesOf(stroke));
    }
    this.chart.setData(uPlot.join(traces.map((trace) => this.drawable(trace))));
  }

  destroy(): void {
    this.chart.destroy();
  }

  private seriesOf({ color, opacity = 1, width = 0.1 }: Stroke): uPlot.Series {
    return {
      stroke: `rgba(${rgbOf(color)},${opacity})`,
      width: 0.8 * width * this.size.em * this.zoom,
      points: { show: false },
      spanGaps: true,
    };
  }

  /** Without the point at zero if the axis is logarithmic, and with an explosion cut short. */
  private drawable({ x, y }: Trace): uPlot.AlignedData {
    const first = this.plot.axes.x.log && x[0] === 0 ? 1 : 0;
    const { range, log } = this.plot.axes.y;
    const reach: Range = [log ? range[0] / 100 : mix(range, -100), mix(range, 100)];
    return [x.slice(first), y.slice(first).map((value) => clamp(value, reach))];
  }
}

function scaleOf({ range: [low, high], log }: Axis): uPlot.Scale {
  return { time: false, distr: log ? 3 : 1, range: () => [low, high] };
}
