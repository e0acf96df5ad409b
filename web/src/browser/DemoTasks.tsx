import { useMutation } from "@tanstack/react-query";
import { Play, Store } from "lucide-react";
import { post } from "../api/client";
import { Badge, Problem } from "../ui";
import { openRun, startRun } from "./runs";
import type { Spec } from "./types";

interface DemoTask {
  title: string;
  gated?: boolean;
  spec: Omit<Spec, "url">;
}

// Each is spelled out in steps, so that the embedded model can follow it.
const tasks: DemoTask[] = [
  {
    title: "Use a coupon",
    spec: {
      task: "Open Burr Grinder, click Add to cart, open the basket, type {coupon} into Coupon, click Apply, then read the Total",
      facts: [{ name: "coupon", value: "WELCOME10" }],
      expect: { text: ["Discount (WELCOME10)"] },
    },
  },
  {
    title: "Put it back",
    gated: true,
    spec: {
      task: 'Search for "teapot", open Cast Iron Teapot, click Add to cart, open Cart, then click Remove',
      expect: { text: ["There is nothing in it yet"] },
    },
  },
  {
    title: "Buy a mug",
    gated: true,
    spec: {
      task: "Open Stoneware Mug, click Add to cart, open Cart, click Checkout, sign in, fill in the form, then click Place order",
      facts: [
        { name: "email", value: "demo@example.com" },
        { name: "full name", value: "Demo Shopper" },
        { name: "street address", value: "1 Kettle Lane" },
        { name: "city", value: "Brewton" },
        { name: "postcode", value: "12345" },
      ],
      secrets: [{ name: "password", value: "steep-4-minutes" }], // the shop prints it on its sign-in page
      expect: { text: ["We have your order"] },
    },
  },
];

/** Runs that start with one click, on the shop that the server brings with it. */
export function DemoTasks() {
  const start = useMutation({
    async mutationFn({ spec }: DemoTask) {
      const { url } = await post<{ url: string }>("/demo", {});
      return startRun({ ...spec, url });
    },
    onSuccess: openRun,
  });
  return (
    <section className="card stack" aria-labelledby="demo">
      <div>
        <h2 id="demo" className="row">
          <Store /> Try it on the demo shop
        </h2>
        <p className="muted">It is built in, and needs no key.</p>
      </div>
      {tasks.map((task) => (
        <button
          key={task.title}
          type="button"
          className="demo-task"
          disabled={start.isPending}
          onClick={() => start.mutate(task)}
        >
          <span className="row">
            <Play />
            <strong className="grow">{task.title}</strong>
            {task.gated && <Badge tone="warn">Asks first</Badge>}
          </span>
          <span className="muted small">{task.spec.task}</span>
        </button>
      ))}
      <Problem error={start.error} />
    </section>
  );
}
