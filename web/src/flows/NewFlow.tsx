import { useState } from "react";
import { post } from "../api/client";
import { refresh, useGet } from "../api/queries";
import type { FlowFile, List, Template } from "../api/types";
import { flowPlace, navigate } from "../shell/location";
import { Dialog, Field } from "../ui";

const blank = { name: "", title: "Blank canvas", description: "Only what a flow cannot do without." };

const fileName = (title: string) =>
  title
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 50) ?? "";

export function NewFlow({ copyOf, onClose }: { copyOf?: { name: string; title: string }; onClose: () => void }) {
  const templates = useGet<List<Template>>(["templates"], "/templates", !copyOf).data?.items ?? [];
  const [title, setTitle] = useState(copyOf ? `${copyOf.title} copy` : "");
  const [description, setDescription] = useState("");
  const [template, setTemplate] = useState("");
  const name = fileName(title);

  async function create() {
    const file = await post<FlowFile>("/flows", {
      name,
      title: title.trim(),
      description: description || undefined,
      template: template || undefined,
      copy_of: copyOf?.name,
    });
    void refresh("flows");
    navigate(flowPlace(file.name, "define"));
  }

  return (
    <Dialog
      title={copyOf ? "Copy the flow" : "New flow"}
      action="Create"
      disabled={!name}
      onSubmit={create}
      onClose={onClose}
    >
      <Field label="Name" hint={name && `The API and the file will call it ${name}.`}>
        <input required value={title} onChange={(event) => setTitle(event.target.value)} />
      </Field>
      {!copyOf && (
        <>
          <Field label="What it is for">
            <input
              value={description}
              placeholder="Optional"
              onChange={(event) => setDescription(event.target.value)}
            />
          </Field>
          <fieldset className="stack flow-choices">
            <legend>Start from</legend>
            {[blank, ...templates].map((choice) => (
              <label key={choice.name} className="row flow-choice">
                <input
                  type="radio"
                  name="template"
                  checked={template === choice.name}
                  onChange={() => setTemplate(choice.name)}
                />
                <span>
                  {choice.title}
                  <span className="muted small">{choice.description}</span>
                </span>
              </label>
            ))}
          </fieldset>
        </>
      )}
    </Dialog>
  );
}
