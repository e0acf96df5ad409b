import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { path, post } from "../api/client";
import { refresh } from "../api/queries";
import type { Run } from "../api/types";
import { count, Dialog, dollars } from "../ui";

interface Order {
  kind: Run["kind"];
  cases?: string[];
  provider?: string;
}

interface Estimate {
  paid: boolean;
  calls: number;
  input_tokens: number;
  cost_usd: number | null;
}

/** Starts runs. One that costs money waits for a yes in `confirmation`, which the caller renders. */
export function useRunner(flow: string, onStarted: (run: Run) => void) {
  const [quote, setQuote] = useState<{ order: Order; estimate: Estimate }>();

  async function launch(order: Order) {
    const run = await post<Run>(path`/flows/${flow}/runs`, order);
    await refresh("runs", flow);
    onStarted(run);
  }

  const { mutate, isPending, error } = useMutation({
    async mutationFn(order: Order) {
      const estimate = await post<Estimate>(path`/flows/${flow}/runs/estimate`, order);
      if (estimate.paid) setQuote({ order, estimate });
      else await launch(order);
    },
  });

  const confirmation = quote && (
    <Dialog
      title="This run costs money"
      action="Run and pay"
      onSubmit={() => launch(quote.order)}
      onClose={() => setQuote(undefined)}
    >
      <p>
        It makes about {count(quote.estimate.calls, "call")} to a hosted model, with{" "}
        {count(quote.estimate.input_tokens, "input token")}.
      </p>
      <p>
        {quote.estimate.cost_usd === null ? (
          "Turnout does not know this model’s price, so it cannot estimate the cost."
        ) : (
          <>
            The estimated cost is <strong>{dollars(quote.estimate.cost_usd)}</strong>.
          </>
        )}{" "}
        You can stop the run at any time.
      </p>
    </Dialog>
  );
  return { start: mutate, starting: isPending, error, confirmation };
}
