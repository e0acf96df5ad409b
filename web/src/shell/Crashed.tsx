import { Component, type ReactNode } from "react";
import { Button, Empty } from "../ui";

/** Keeps a fault in one screen from blanking the whole studio. */
export class Crashed extends Component<{ children: ReactNode }, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError = (error: Error) => ({ error });

  render() {
    if (!this.state.error) return this.props.children;
    return (
      <Empty title="This screen failed" actions={<Button onClick={() => location.reload()}>Reload</Button>}>
        {this.state.error.message}
      </Empty>
    );
  }
}
