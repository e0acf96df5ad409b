import "./shell.css";
import { Compass } from "lucide-react";
import { lazy, Suspense } from "react";
import { ApiError } from "../api/client";
import { useLiveUpdates, useStatus } from "../api/queries";
import type { Status } from "../api/types";
import { Connect } from "../connect/Connect";
import { Flows } from "../flows/Flows";
import { Conversations } from "../history/Conversations";
import { Review } from "../history/Review";
import { Storage } from "../history/Storage";
import { Button, Empty, Loading, Toasts } from "../ui";
import { Crashed } from "./Crashed";
import { FlowScreen } from "./FlowScreen";
import { usePlace } from "./location";
import { Sidebar } from "./Sidebar";
import { Unlock } from "./Unlock";

const Browser = lazy(() => import("../browser/Browser"));
const Lab = lazy(() => import("../lab/Lab"));
const Suites = lazy(() => import("../suites/Suites"));

export function App() {
  const { data, error, refetch } = useStatus();
  if (error instanceof ApiError && error.status === 401) return <Unlock />;
  if (data) return <Studio status={data} />;
  if (!error) return <Loading />;
  return (
    <Empty title="Turnout is not answering" actions={<Button onClick={() => refetch()}>Try again</Button>}>
      {error.message}
    </Empty>
  );
}

function Studio({ status }: { status: Status }) {
  useLiveUpdates();
  const place = usePlace();
  const [section = "flows", name] = place;
  return (
    <div className="shell">
      <Sidebar status={status} section={section} flow={section === "flows" ? name : undefined} />
      <main>
        <Crashed key={place.join("/")}>
          <Suspense fallback={<Loading />}>
            <Screen place={place} />
          </Suspense>
        </Crashed>
      </main>
      <Toasts />
    </div>
  );
}

function Screen({ place: [section = "flows", name, tab = "define"] }: { place: string[] }) {
  switch (section) {
    case "flows":
      return name ? <FlowScreen name={name} tab={tab} /> : <Flows />;
    case "conversations":
      return <Conversations />;
    case "review":
      return <Review />;
    case "browser":
      return <Browser run={name} />;
    case "suites":
      return <Suites file={name} />;
    case "lab":
      return <Lab tab={name} />;
    case "connect":
      return <Connect />;
    case "storage":
      return <Storage />;
  }
  return <Empty icon={Compass} title="There is no such page" actions={<a href="#/flows">See the flows</a>} />;
}
