import { path } from "../api/client";
import type { FlowFile } from "../api/types";
import { hasApplication } from "../try/criteria";
import { CopyButton } from "./CopyButton";
import { GetCode } from "./GetCode";

/** Quotes a word for a POSIX shell. */
const word = (text: string) => (/^[\w./:%-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`);

/** Shows how to put the flow to work outside the studio. */
export function Use({ file }: { file: FlowFile }) {
  const api = `${location.origin}/api`;
  return (
    <div className="page stack flow-use">
      <GetCode file={file} />
      <Snippet
        title="Over HTTP"
        about="Start the server with TURNOUT_APP_TOKEN set. That token can hold conversations and nothing else."
      >
        {`curl -X POST ${word(api + path`/flows/${file.name}/conversations`)} \\
  -H "Authorization: Bearer $TURNOUT_APP_TOKEN"

curl ${api}/conversations/$ID/messages \\
  -H "Authorization: Bearer $TURNOUT_APP_TOKEN" -H "Idempotency-Key: message-1" \\
  --json '{"text": "Hello"}'`}
      </Snippet>
      {file.definition && hasApplication(file.definition) && (
        <Snippet
          title="With your back end"
          about="Run each turn's actions, and answer them with events. Timed replies arrive on the stream."
        >
          {`curl ${api}/conversations/$ID/events \\
  -H "Authorization: Bearer $TURNOUT_APP_TOKEN" -H "Idempotency-Key: $ACTION_ID" \\
  --json '{"name": "done.ACTION", "data": {}}'

curl -N ${api}/conversations/$ID/stream -H "Authorization: Bearer $TURNOUT_APP_TOKEN"`}
        </Snippet>
      )}
      <Snippet title="From Go" about="A conversation is a plain value: store it as JSON between messages.">
        {`f, err := flow.Load(${JSON.stringify(file.file)})
decider, err := provider.Open(ctx, provider.Config{})

conv := f.Start()
conv, turn, err := f.Send(ctx, flow.Models{Decider: decider}, conv, "Hello")`}
      </Snippet>
      <Snippet title="In CI" about="The cases run on the real model, with no key. A failure exits 1.">
        {`turnout flow check ${word(file.file)}
turnout flow test ${word(file.file)} --junit junit.xml`}
      </Snippet>
    </div>
  );
}

function Snippet({ title, about, children }: { title: string; about: string; children: string }) {
  return (
    <section className="card stack">
      <div className="row">
        <div className="grow">
          <h2>{title}</h2>
          <p className="muted">{about}</p>
        </div>
        <CopyButton label={`Copy the code ${title.toLowerCase()}`} text={children} />
      </div>
      <pre tabIndex={0}>{children}</pre>
    </section>
  );
}
