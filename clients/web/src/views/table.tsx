// The views beside the editor. A new one is a module and a row here.
import {
  Boxes,
  Eye,
  Footprints,
  History as HistoryIcon,
  ListChecks,
  type LucideIcon,
  Waypoints,
} from "lucide-preact";
import type { JSX } from "preact";
import { Explorer } from "../parts/Explorer";
import type { ViewName } from "../state/ui";
import { Blocks } from "./Blocks";
import { History } from "./History";
import { Results } from "./Results";
import { Simulate } from "./Simulate";
import { StateGraph } from "./StateGraph";
import { Watch } from "./watch/Watch";

export const VIEWS: Record<
  ViewName,
  { title: string; icon: LucideIcon; content: () => JSX.Element }
> = {
  results: { title: "Results", icon: ListChecks, content: Results },
  simulate: { title: "Simulate", icon: Footprints, content: () => <Explorer view={Simulate} /> },
  graph: { title: "States", icon: Waypoints, content: () => <Explorer view={StateGraph} /> },
  blocks: { title: "Blocks", icon: Boxes, content: () => <Explorer view={Blocks} /> },
  watch: { title: "Algorithm", icon: Eye, content: () => <Explorer view={Watch} /> },
  history: { title: "History", icon: HistoryIcon, content: History },
};
