// A system as its subsystems and the variables that connect them.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { System } from "../api/types";
import { goTo } from "../editor/editor";
import { Note, Select } from "../parts/controls";
import {
  type Arrow,
  type Box,
  Diagram,
  MOST_ARROWS,
  MOST_BOXES,
  type Picture,
} from "../parts/Diagram";
import type { Subject } from "../parts/Explorer";

function draw(system: System, systems: System[], enter: (name: string) => void): Picture {
  const boxes: Box[] = [];
  const [writers, readers] = [new Map<string, number[]>(), new Map<string, number[]>()];
  const connect = (ends: Map<string, number[]>, variable: string): void => {
    const known = ends.get(variable) ?? [];
    if (known.at(-1) !== boxes.length - 1) known.push(boxes.length - 1);
    ends.set(variable, known);
  };

  // A system with no parts is drawn as its own only part.
  const ports = [...system.input, ...system.output].map(({ name }) => name);
  const whole = { name: system.name, system: system.name, arguments: ports };
  for (const instance of system.subsystems.length > 0 ? system.subsystems : [whole]) {
    const part = systems.find(({ name }) => name === instance.system) ?? system;
    const action =
      part.subsystems.length > 0
        ? { label: "Look inside", run: () => enter(part.name) }
        : { label: "Show its definition", run: () => goTo(part) };
    const tag = instance === whole ? "system" : part.name;
    boxes.push({ lines: [instance.name], tag, look: "part", action });
    instance.arguments.forEach((variable, at) =>
      connect(at < part.input.length ? readers : writers, variable),
    );
  }

  const parts = boxes.length;
  for (const role of ["input", "output", "local"] as const)
    for (const { name } of system[role]) {
      const [isWritten, isRead] = [writers.has(name), readers.has(name)];
      // A local that joins two parts is just an arrow.
      if (role === "local" && isWritten === isRead) continue;
      boxes.push({ lines: [name], tag: role, look: "port" });
      connect(isWritten ? readers : writers, name);
    }

  const arrows = new Map<string, Arrow>();
  for (const [variable, sources] of writers)
    for (const from of sources)
      for (const to of readers.get(variable) ?? []) {
        const labels = [arrows.get(`${from} ${to}`)?.label, from < parts && to < parts && variable];
        arrows.set(`${from} ${to}`, { from, to, label: labels.filter(Boolean).join("\n") });
      }
  return { boxes, arrows: [...arrows.values()], direction: "TB" };
}

export function Blocks({ task, query }: Subject): JSX.Element {
  const [wanted, setWanted] = useState<string | null>(null);
  const { systems } = task.outline;
  const system =
    systems.find(({ name }) => name === wanted) ??
    systems.find(({ name }) => name === query.system);
  const picture = useMemo(() => system && draw(system, systems, setWanted), [system]);
  if (!system || !picture) return <Note kind="info">The model has no system to draw.</Note>;
  const isSmall = picture.boxes.length <= MOST_BOXES && picture.arrows.length <= MOST_ARROWS;
  return (
    <>
      <div class="toolbar">
        <Select
          label="System"
          value={system.name}
          choices={systems.map(({ name }) => [name, name] as const)}
          onChange={setWanted}
        />
        <span class="muted">
          {system.subsystems.length > 0
            ? "Arrows go from outputs to inputs. Pick a part to open it."
            : "It has no subsystems."}
        </span>
      </div>
      {isSmall ? (
        <Diagram picture={picture} label="Block diagram" />
      ) : (
        <Note kind="info">This system has too many parts and ports to draw.</Note>
      )}
    </>
  );
}
