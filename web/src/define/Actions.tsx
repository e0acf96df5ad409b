import type { Action } from "../api/types";
import { Check, Text } from "./fields";
import { Items } from "./Items";

interface Props {
  noun: string;
  value: Action[] | undefined;
  onChange: (actions: Action[], field?: string) => void;
}

/** Edits what the application is asked to do, and the events that the flow sends itself. */
export function Actions({ noun, value = [], onChange }: Props) {
  return (
    <Items<Action> noun={noun} value={value} blank={{}} onChange={onChange}>
      {(action, set, index) => {
        const raises = action.raise !== undefined;
        // Not through set, which would drop an empty event, and with it the kind of action.
        const replace = (next: Action, field?: string) => onChange(value.with(index, next), field);
        return (
          <>
            {raises ? (
              <Text
                label="Event to raise"
                line
                code
                value={action.raise}
                onChange={(raise) => replace({ raise }, `${noun} raise`)}
              />
            ) : (
              <>
                <Text
                  label="Action name"
                  line
                  code
                  placeholder="find_order"
                  value={action.name}
                  onChange={(name) => set({ name })}
                />
                <Items
                  noun="argument"
                  value={action.with}
                  blank={{ name: "", value: "" }}
                  onChange={(list) => set({ with: list })}
                >
                  {(argument, set) => (
                    <>
                      <Text label="Argument name" line code value={argument.name} onChange={(name) => set({ name })} />
                      <Text label="Expression" line code value={argument.value} onChange={(value) => set({ value })} />
                    </>
                  )}
                </Items>
              </>
            )}
            {!action.with && (
              <Check
                label="Raise an event in the flow instead"
                value={raises}
                onChange={(on) => replace(on ? { raise: action.name ?? "" } : { name: action.raise })}
              />
            )}
          </>
        );
      }}
    </Items>
  );
}
