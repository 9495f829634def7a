// Boxes and arrows, placed by Dagre's layered layout.
import { Graph, layout } from "@dagrejs/dagre";
import { Maximize2, Minimize2 } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button } from "./controls";
import { classes, clip } from "./words";

export interface Box {
  lines: string[];
  /** A word or two above the lines. */
  tag?: string;
  look?: string;
  action?: { label: string; run: () => void };
}

export interface Arrow {
  from: number;
  to: number;
  label?: string;
}

export interface Picture {
  boxes: Box[];
  arrows: Arrow[];
  direction: "TB" | "LR";
}

interface Point {
  x: number;
  y: number;
}

interface Size {
  width: number;
  height: number;
}

/** Layout takes more than linear time, on the page's thread. Callers stay within these. */
export const MOST_BOXES = 64;
export const MOST_ARROWS = 200;

// In the picture's units, of which 16 make a rem. The text is monospaced.
const [LETTER, LINE, PADDING, MOST_LETTERS, LOOP] = [7.3, 16, 10, 32, 22];

function textOf({ tag, lines }: Box): string[] {
  return (tag ? [tag, ...lines] : lines).map((line) => clip(line, MOST_LETTERS));
}

function sizeOf(lines: string[], padding: number): Size {
  const letters = Math.max(...lines.map((line) => line.length));
  return { width: letters * LETTER + 2 * padding, height: lines.length * LINE + 1.4 * padding };
}

function labelOf({ label }: Arrow): string[] {
  return label ? label.split("\n").map((line) => clip(line, MOST_LETTERS)) : [];
}

/** A curve through the ends that rounds the corners between them. */
function curve(points: Point[]): string {
  const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const parts = points.map((point, index) => {
    const next = points[index + 1];
    if (index === 0) return `M${at(point)}`;
    // A last piece of no length would turn the arrowhead sideways.
    if (!next) return index === 1 ? `L${at(point)}` : "";
    const middle = { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 };
    return `Q${at(point)} ${at(index === points.length - 2 ? next : middle)}`;
  });
  return parts.join("");
}

interface Placed extends Size {
  boxes: (Point & Size)[];
  arrows: { path: string; label?: Point }[];
}

function place({ boxes, arrows, direction }: Picture): Placed {
  const graph = new Graph({ multigraph: true });
  const spacing = { nodesep: 2 * LOOP, ranksep: 36, marginx: LOOP + 4, marginy: 8 };
  graph.setGraph({ rankdir: direction, ...spacing });
  boxes.forEach((box, index) => graph.setNode(String(index), sizeOf(textOf(box), PADDING)));
  arrows.forEach((arrow, index) => {
    const label = arrow.label ? { ...sizeOf(labelOf(arrow), 2), labelpos: "c" } : {};
    if (arrow.from !== arrow.to)
      graph.setEdge(String(arrow.from), String(arrow.to), label, String(index));
  });
  layout(graph);

  const boxAt = (index: number): Point & Size => graph.node(String(index)) as Point & Size;
  const { width, height } = graph.graph() as Size;
  return {
    width,
    height,
    boxes: boxes.map((_, index) => boxAt(index)),
    arrows: arrows.map(({ from, to }, index) => {
      if (from === to) {
        const { x, y, width } = boxAt(from);
        return { path: `M${x + width / 2} ${y - 7}c${LOOP + 4} -14 ${LOOP + 4} 28 1 14` };
      }
      const edge = graph.edge(String(from), String(to), String(index)) as Point & {
        points: Point[];
      };
      return { path: curve(edge.points), label: edge };
    }),
  };
}

function Lines(props: { at: Point; lines: string[]; hasTag?: boolean }): JSX.Element {
  const { at, lines, hasTag } = props;
  return (
    <>
      {lines.map((line, row) => (
        <text
          class={classes(hasTag && row === 0 && "tag")}
          x={at.x}
          y={at.y + (row - (lines.length - 1) / 2) * LINE}
        >
          {line}
        </text>
      ))}
    </>
  );
}

function BoxShape({ box, at }: { box: Box; at: Point & Size }): JSX.Element {
  const { action, look, tag, lines } = box;
  const { x, y, width, height } = at;
  return (
    <g
      class={classes("box", look)}
      role={action && "button"}
      tabindex={action && 0}
      onClick={action?.run}
      onKeyDown={({ key }) => {
        if (key === "Enter" || key === " ") action?.run();
      }}
    >
      <title>{[tag, ...lines, action?.label].filter(Boolean).join("\n")}</title>
      <rect x={x - width / 2} y={y - height / 2} width={width} height={height} rx={8} />
      <Lines at={at} lines={textOf(box)} hasTag={!!tag} />
    </g>
  );
}

export function Diagram({ picture, label }: { picture: Picture; label: string }): JSX.Element {
  const placed = useMemo(() => place(picture), [picture]);
  const [isFitted, setFitted] = useState(false);
  const canvas = useRef<HTMLDivElement>(null);
  // A wide picture's corner may be empty, so the view starts at its first box.
  useLayoutEffect(() => {
    const [view, box] = [canvas.current, canvas.current?.querySelector(".box")];
    if (!view || !box) return;
    const [outer, inner] = [view.getBoundingClientRect(), box.getBoundingClientRect()];
    view.scrollBy(
      inner.left - outer.left - (outer.width - inner.width) / 2,
      inner.top - outer.top - outer.height / 4,
    );
  }, [placed, isFitted]);
  return (
    <div class="diagram">
      <Button
        label={isFitted ? "Show at full size" : "Fit to the view"}
        icon={isFitted ? Maximize2 : Minimize2}
        look="icon"
        onClick={() => setFitted(!isFitted)}
      />
      <div ref={canvas} class={classes("canvas", isFitted && "fitted")} tabindex={0}>
        <svg
          role="group"
          aria-label={label}
          viewBox={`0 0 ${placed.width} ${placed.height}`}
          style={{ "--width": `${placed.width / 16}rem` }}
        >
          <marker
            id="head"
            viewBox="0 0 8 8"
            refX={7.5}
            refY={4}
            orient="auto"
            markerWidth={6}
            markerHeight={6}
          >
            <path d="M0 0L8 4L0 8z" />
          </marker>
          {placed.arrows.map(({ path }) => (
            <path class="arrow" d={path} marker-end="url(#head)" />
          ))}
          <g class="labels">
            {picture.arrows.map((arrow, index) => {
              const at = placed.arrows[index]?.label;
              return at && <Lines at={at} lines={labelOf(arrow)} />;
            })}
          </g>
          {picture.boxes.map((box, index) => {
            const at = placed.boxes[index];
            return at && <BoxShape box={box} at={at} />;
          })}
        </svg>
      </div>
    </div>
  );
}
