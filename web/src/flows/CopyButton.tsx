import { Copy } from "lucide-react";
import { Button, toast } from "../ui";

export function CopyButton({ label, text }: { label: string; text: string }) {
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      toast("Copied");
    } catch {
      toast("The browser does not allow copying here. Select the text instead.", "warn");
    }
  }
  return <Button icon={Copy} label={label} onClick={copy} />;
}
