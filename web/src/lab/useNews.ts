import { useEffect, useState } from "react";

/**
 * Follows one of the lab's streams, whose work goes on only while somebody does. Each piece of news is folded into
 * what is known. It is gone if the server no longer has it.
 */
export function useNews<Known, News>(
  address: string | undefined,
  fold: (known: Known | undefined, news: News) => Known,
  isOver: (known: Known) => boolean,
): { known?: Known; gone?: boolean } {
  const [heard, setHeard] = useState<{ address: string; known?: Known; gone?: boolean }>();
  useEffect(() => {
    if (!address) return;
    const stream = new EventSource(address);
    let known: Known | undefined;
    stream.onopen = () => (known = undefined); // each connection starts from the beginning
    stream.onerror = () => stream.readyState === EventSource.CLOSED && setHeard({ address, gone: true });
    stream.addEventListener("news", (event) => {
      known = fold(known, JSON.parse(event.data));
      setHeard({ address, known });
      if (isOver(known)) stream.close();
    });
    return () => stream.close();
  }, [address, fold, isOver]);
  return heard && heard.address === address ? heard : {};
}
