import { Globe, ImageOff, LoaderCircle } from "lucide-react";
import { type CSSProperties, useState } from "react";
import { runAddress } from "./runs";
import type { Entry } from "./types";

interface Props {
  run: string;
  url: string;
  entry?: Entry;
  live: boolean;
  /** The screencast's newest frame, to show in place of the entry's own. */
  screen?: number;
}

/** The page as the agent had it, with the target of its action outlined. */
export function Stage({ run, url, entry, live, screen }: Props) {
  const wanted = screen !== undefined ? `screen?n=${screen}` : entry?.frame !== undefined && `frames/${entry.frame}`;
  // One picture loads at a time. Those that come and go meanwhile are dropped, so a slow link never falls behind.
  const [picture, setPicture] = useState({ part: wanted, loading: true, missing: false });
  const [ratio, setRatio] = useState<number>();
  if (picture.part !== wanted && !(picture.part && picture.loading))
    setPicture({ ...picture, part: wanted, loading: true });

  const blank = !picture.part || picture.missing;
  const box = !blank && (screen !== undefined || (picture.part === wanted && !picture.loading)) && entry?.box;
  const percent = (share: number) => `${share * 100}%`;
  return (
    <div className="stage">
      <figure className="window" style={{ "--ratio": ratio } as CSSProperties}>
        <figcaption className="row">
          <Globe />
          <span className="truncate grow small" title={url}>
            {url}
          </span>
          {live && <span className="window-live small">Live</span>}
        </figcaption>
        <div className="window-page">
          {picture.part && (
            <img
              alt="The page"
              hidden={picture.missing}
              src={runAddress(run, picture.part)}
              onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) => {
                setRatio(naturalWidth / naturalHeight);
                setPicture({ ...picture, loading: false, missing: false });
              }}
              onError={() => setPicture({ ...picture, loading: false, missing: true })}
            />
          )}
          {blank && (
            <p className="row muted">
              {live ? <LoaderCircle className="spinner" /> : <ImageOff />}
              {live ? "Opening the page…" : "There is no picture of this moment."}
            </p>
          )}
          {box && (
            <span
              className="window-target"
              role="img"
              aria-label="The target"
              style={{ left: percent(box.x), top: percent(box.y), width: percent(box.w), height: percent(box.h) }}
            />
          )}
        </div>
      </figure>
    </div>
  );
}
