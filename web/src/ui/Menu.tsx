import * as Dropdown from "@radix-ui/react-dropdown-menu";
import { Ellipsis } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "./Button";

export interface MenuItem {
  label: string;
  onSelect: () => void;
  danger?: boolean;
  disabled?: boolean;
}

/** A menu under a button: by default an ellipsis called label. */
export function Menu({ label, items, trigger }: { label?: string; items: MenuItem[]; trigger?: ReactElement }) {
  return (
    // A modal menu would inject a style sheet, which the content security policy forbids.
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>{trigger ?? <Button variant="quiet" icon={Ellipsis} label={label} />}</Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content className="menu" align="end" sideOffset={4}>
          {items.map(({ label, onSelect, danger, disabled }) => (
            <Dropdown.Item
              key={label}
              className={danger ? "menu-item danger" : "menu-item"}
              {...{ onSelect, disabled }}
            >
              {label}
            </Dropdown.Item>
          ))}
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  );
}
