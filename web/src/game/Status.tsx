import type { VNode } from "preact";
import { Button } from "../ui/Button";

interface Reply {
  label: string;
  act: () => void;
  disabled?: boolean;
}

export interface Message {
  text: string;
  /** Messages about different things get new buttons, so that a double click answers only one. */
  about?: number;
  yes?: Reply;
  no?: Reply;
}

interface Props {
  title: string;
  message: Message;
  urgent?: boolean;
  /** Said first, and only aloud. */
  spoken?: string | undefined;
}

/** The one place for all that a player is told or asked. Its size is fixed, so nothing below moves. */
export function Status({ title, message: { text, about, yes, no }, urgent, spoken }: Props): VNode {
  return (
    <div class={urgent || yes ? "card status urgent" : "card status"}>
      <div role="status">
        {spoken && <span class="unseen">{spoken} </span>}
        <h2>{title}</h2>
        <p class={yes && "asks"}>{text}</p>
      </div>
      <div key={about} class="replies">
        {[yes, no].map(
          (reply) =>
            reply && (
              <Button
                key={reply.label}
                primary={reply === yes}
                disabled={reply.disabled}
                onClick={reply.act}
              >
                {reply.label}
              </Button>
            ),
        )}
      </div>
    </div>
  );
}
