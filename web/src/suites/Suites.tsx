import "./suites.css";
import { useMutation } from "@tanstack/react-query";
import { ListChecks, Store } from "lucide-react";
import { post } from "../api/client";
import { refresh, useReadOnly } from "../api/queries";
import { navigate } from "../shell/location";
import { ago, Badge, Button, count, Empty, Loading, Page, Problem } from "../ui";
import { suitePlace, useSuites } from "./api";
import { Tally } from "./History";
import { SuitePage } from "./SuitePage";

export default function Suites({ file }: { file?: string }) {
  return file ? <SuitePage file={file} /> : <SuiteList />;
}

function SuiteList() {
  const { data, error, isPending } = useSuites();
  const readOnly = useReadOnly();
  const suites = data?.items ?? [];
  const add = useMutation({
    mutationFn: () => post<{ suite: string }>("/demo", { add_suite: true }),
    onSuccess({ suite }) {
      void refresh("suites");
      navigate(suitePlace(suite));
    },
  });
  const addDemo = !readOnly && !suites.some(({ demo }) => demo) && (
    <Button
      variant={suites.length === 0 ? "primary" : undefined}
      icon={Store}
      busy={add.isPending}
      onClick={() => add.mutate()}
    >
      Add the demo shop’s suite
    </Button>
  );

  return (
    <Page
      title="Suites"
      lead="Browser tests in plain language. Once a case passes, it replays with no model."
      actions={suites.length > 0 && addDemo}
    >
      <Problem error={error ?? add.error} />
      {isPending && <Loading />}
      {data && suites.length === 0 && (
        <Empty icon={ListChecks} title="No suites yet" actions={addDemo}>
          Files in this folder that end in <code>.qa.yaml</code> or <code>.qa.jsonl</code> appear here. Save{" "}
          <a href="#/browser">a browser run</a> as a case, or try the demo, which needs no key.
        </Empty>
      )}
      {suites.length > 0 && (
        <ul className="card plain-list history-list">
          {suites.map(({ file, name, cases, error, last_run }) => (
            <li key={file} className="row wrap">
              <div className="grow suite-title">
                <a className="truncate history-title" href={`#${suitePlace(file)}`}>
                  {name || file}
                </a>
                <p className="muted small">
                  {error ??
                    [file, count(cases.length, "case"), last_run && `run ${ago(last_run.created_at)}`]
                      .filter(Boolean)
                      .join(" · ")}
                </p>
              </div>
              {error ? (
                <Badge tone="bad">Does not load</Badge>
              ) : last_run ? (
                <Tally run={last_run} />
              ) : (
                <Badge>Not run</Badge>
              )}
            </li>
          ))}
        </ul>
      )}
    </Page>
  );
}
