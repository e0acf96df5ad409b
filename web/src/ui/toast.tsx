import { useEffect, useState } from "react";
import { Notice, type Tone } from "./status";

interface Toast {
  text: string;
  tone: Tone;
}

const SHOWN_MS = 4000;
let show: (toast: Toast) => void = () => {};

/** Says briefly that something was done. */
export function toast(text: string, tone: Tone = "good") {
  show({ text, tone });
}

export function Toasts() {
  const [current, setCurrent] = useState<Toast>();
  useEffect(() => {
    show = setCurrent;
    const timer = setTimeout(() => setCurrent(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [current]);
  return (
    <div className="toasts" role="status">
      {current && <Notice tone={current.tone}>{current.text}</Notice>}
    </div>
  );
}
