// One variable's waveform over the steps in view: a level for a bit, a band for anything else.
import type { JSX } from "preact";
import { clip } from "../parts/words";
import { levelOf } from "../smt/value";

interface WaveProps {
  termAt: (step: number) => string | undefined;
  show: (term: string) => string;
  /** The steps to draw, `last` not included. */
  first: number;
  last: number;
  /** The leftmost step that can be seen. A band's value stays to the right of it. */
  visible: number;
  stepWidth: number;
  height: number;
  letterWidth: number;
}

export function Wave(props: WaveProps): JSX.Element {
  const { termAt, first, last, stepWidth, height, letterWidth } = props;
  const [top, middle, bottom] = [height * 0.18, height / 2, height * 0.82];
  const slant = Math.min(4, stepWidth / 3);
  const labels: JSX.Element[] = [];
  let [line, fill] = ["", ""];

  for (let from = first, to = first; from < last; from = to) {
    const term = termAt(from) ?? "";
    while (to < last && (termAt(to) ?? "") === term) to++;
    const [left, right] = [(from - first) * stepWidth, (to - first) * stepWidth];
    const level = levelOf(term);
    if (level !== undefined) {
      line += `${from === first ? `M${left} ` : "V"}${level ? top : bottom}H${right}`;
      if (level) fill += `M${left} ${top}H${right}V${bottom}H${left}z`;
      continue;
    }
    const band = `M${left} ${middle}L${left + slant} ${top}H${right - slant}L${right} ${middle}L${right - slant} ${bottom}H${left + slant}z`;
    line += band;
    fill += band;
    const start = Math.max(left, (props.visible - first) * stepWidth) + slant + 3;
    const letters = Math.floor((right - slant - start) / letterWidth);
    const text = props.show(term);
    if (letters >= Math.min(text.length, 3))
      labels.push(
        <text x={start} y={middle}>
          {clip(text, letters)}
        </text>,
      );
  }

  return (
    <svg
      class="wave"
      aria-hidden
      width={(last - first) * stepWidth}
      height={height}
      style={{ marginLeft: `${first * stepWidth}px` }}
    >
      <path class="fill" d={fill} />
      <path class="line" d={line} />
      {labels}
    </svg>
  );
}
