import type { ReactNode } from "react";
import type { Pages } from "../api/queries";
import { Button, Loading, Problem } from "../ui";

interface Props<T> {
  pages: Pages<T>;
  empty: ReactNode;
  children: (items: T[]) => ReactNode;
}

/** A list from the server, as it loads, fails, turns out empty or has more to show. */
export function Paged<T>({ pages, empty, children }: Props<T>) {
  const { items } = pages;
  return (
    <>
      {pages.isPending && <Loading />}
      {items && (items.length > 0 ? children(items) : empty)}
      <Problem error={pages.error} actions={<Button onClick={() => pages.refetch()}>Try again</Button>} />
      {pages.hasNextPage && (
        <Button busy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
          Show older
        </Button>
      )}
    </>
  );
}
