import type { Collected, Datum } from "../api/types";
import { Choice, Examples, Group, Text } from "./fields";
import { Items } from "./Items";

const VALUE_TYPES = ["text", "number", "money", "date", "email", "phone", "pattern", "choice"];
const DATA_TYPES = ["text", "number", "bool", "list", "object"];

interface Props<T> {
  value: T[] | undefined;
  onChange: (items: T[], field?: string) => void;
}

/** Edits the values that a state takes from the user's messages. */
export function Values(props: Props<Collected>) {
  return (
    <Group title="Values to collect">
      <Items<Collected> noun="value" blank={{ name: "", type: "text" }} {...props}>
        {({ name, type, ask, about, pattern, choices }, set) => (
          <>
            <Text label="Value name" line code value={name} onChange={(name) => set({ name })} />
            <Choice
              label="Type"
              options={VALUE_TYPES}
              value={type}
              onChange={(type) => set({ type, pattern: undefined, choices: undefined })}
            />
            {type === "pattern" && (
              <Text
                label="Pattern"
                line
                code
                placeholder="B-\d+"
                value={pattern}
                onChange={(pattern) => set({ pattern })}
              />
            )}
            {type === "choice" && (
              <Examples label="Choices" noun="choice" value={choices} onChange={(choices) => set({ choices })} />
            )}
            <Text
              label="Ask"
              line
              placeholder="Said while it is missing"
              value={ask}
              onChange={(ask) => set({ ask })}
            />
            <Text
              label="About"
              line
              placeholder="What it is, if its name does not say"
              value={about}
              onChange={(about) => set({ about })}
            />
          </>
        )}
      </Items>
    </Group>
  );
}

/** Edits what the application may tell a conversation. */
export function Data(props: Props<Datum>) {
  return (
    <Group title="Data from the application">
      <Items<Datum> noun="datum" blank={{ name: "", type: "text" }} {...props}>
        {(datum, set) => (
          <>
            <Text label="Datum name" line code value={datum.name} onChange={(name) => set({ name })} />
            <Choice label="Type" options={DATA_TYPES} value={datum.type} onChange={(type) => set({ type })} />
            <Text
              label="Default"
              line
              code
              placeholder={datum.type === "text" ? "None" : "None, or JSON"}
              value={datum.default}
              onChange={(text) => set({ default: text })}
            />
          </>
        )}
      </Items>
    </Group>
  );
}
