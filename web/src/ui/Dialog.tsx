import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { Button } from "./Button";
import { Problem } from "./status";

interface Props {
  title: string;
  onClose: () => void;
  /** The main button's text. Without it the dialog only closes. */
  action?: string;
  /** Runs on the main button or Enter. The dialog closes if it succeeds, and shows its error if not. */
  onSubmit?: () => unknown;
  danger?: boolean;
  disabled?: boolean;
  wide?: boolean;
  children: ReactNode;
}

/** A modal form, open for as long as it is rendered. */
export function Dialog({ title, onClose, action, onSubmit, danger, disabled, wide, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const close = () => (dialog.current ? dialog.current.close() : onClose()); // which gives the focus back
  const submit = useMutation({ mutationFn: async () => onSubmit?.(), onSuccess: close });

  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("input:not([type=radio]), textarea, select")?.focus();
  }, []);

  return (
    <dialog ref={dialog} className={wide ? "dialog wide" : "dialog"} aria-labelledby={heading} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          submit.mutate();
        }}
      >
        <h2 id={heading}>{title}</h2>
        {children}
        <Problem error={submit.error} />
        <div className="row dialog-actions">
          <Button onClick={close}>{action ? "Cancel" : "Close"}</Button>
          {action && (
            <Button type="submit" variant={danger ? "danger" : "primary"} busy={submit.isPending} disabled={disabled}>
              {action}
            </Button>
          )}
        </div>
      </form>
    </dialog>
  );
}

/** Asks before something is lost. */
export function Confirm({ children, ...props }: Props & { action: string }) {
  return (
    <Dialog danger {...props}>
      <p>{children}</p>
    </Dialog>
  );
}
