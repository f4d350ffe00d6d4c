import { useEffect, useState } from "preact/hooks";
import { serverNow } from "../server/time";

/** The server's time. While `ticking`, the component is drawn again every so often. */
export function useNow(ticking: boolean, everyMs: number): number {
  const [, tick] = useState(0);
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => tick(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [ticking, everyMs]);
  return serverNow();
}
