import "./lab.css";
import "./drawing.css";
import { Compare } from "./Compare";
import { Fly } from "./Fly";

export default function Lab({ tab }: { tab?: string }) {
  return tab === "compare" ? <Compare /> : <Fly />;
}
