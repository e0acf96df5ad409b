import { SendHorizontal, Square } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { Button, Problem } from "../ui";
import type { Sender } from "./useSend";

interface Props {
  sender: Sender;
  suggested: string[];
  onSent: () => void;
  /** Shown above the suggestions. */
  children: ReactNode;
}

export function Composer({ sender, suggested, onSent, children }: Props) {
  const [text, setText] = useState("");
  const input = useRef<HTMLTextAreaElement>(null);
  const busy = sender.pending !== undefined;

  function send(message: string) {
    if (busy || !message.trim()) return;
    if (message === text) setText("");
    input.current?.focus();
    sender.send(message.trim(), {
      onSuccess: onSent,
      onError: () => setText((typedSince) => (typedSince ? `${message}\n${typedSince}` : message)),
    });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") sender.cancel();
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send(text);
  }

  return (
    <div className="try-composer stack">
      <Problem error={sender.error} />
      {children}
      {suggested.length > 0 && (
        <div className="row wrap try-suggestions" role="group" aria-label="Suggested messages">
          {suggested.map((message) => (
            <Button key={message} compact title={message} disabled={busy} onClick={() => send(message)}>
              <span className="truncate">{message}</span>
            </Button>
          ))}
        </div>
      )}
      <div className="row try-input">
        <textarea
          ref={input}
          rows={1}
          autoFocus={matchMedia("(pointer: fine)").matches}
          aria-label="Message"
          placeholder="Write as a user would"
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onKeyDown}
        />
        {busy ? (
          <Button icon={Square} label="Cancel the message" onClick={sender.cancel} />
        ) : (
          <Button
            variant="primary"
            icon={SendHorizontal}
            label="Send"
            disabled={!text.trim()}
            onClick={() => send(text)}
          />
        )}
      </div>
    </div>
  );
}
