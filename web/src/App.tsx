import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { slideView } from "./sliding/slide/SlideView";
import { watchView } from "./sliding/watch/WatchView";
import { hashOf, readRoute, VIEWS, type Route, type View } from "./state/link";
import { Workspace } from "./state/Workspace";
import { playView } from "./towers/play/PlayView";
import { setView } from "./towers/set/SetView";
import { ThemeButton } from "./ui/ThemeButton";

/** A tab's verb, and the rest of its name, for which a phone has no room. */
const TABS: Record<View, [string, string]> = {
  play: ["Play", " Towers"],
  set: ["Set", " Towers"],
  slide: ["Slide", ""],
  watch: ["Watch", " a search"],
};

export function App(): JSX.Element {
  const [route, setRoute] = useState(() => readRoute(location.hash));
  useEffect(() => {
    const follow = (): void => setRoute(readRoute(location.hash));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  useEffect(() => {
    document.title = `${TABS[route.view].join("")} · ziggusat`;
  }, [route.view]);

  return (
    <>
      <header class="masthead">
        <p class="brand">
          <img src="icon.svg" alt="" />
          <span>ziggusat</span>
        </p>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <a href={hashOf(view)} aria-current={view === route.view ? "page" : undefined}>
              {TABS[view][0]}
              <span>{TABS[view][1]}</span>
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main key={route.view}>{workspace(route)}</main>
    </>
  );
}

function workspace(route: Route): JSX.Element {
  switch (route.view) {
    case "play":
      return <Workspace definition={playView} route={route} />;
    case "set":
      return <Workspace definition={setView} route={route} />;
    case "slide":
      return <Workspace definition={slideView} route={route} />;
    case "watch":
      return <Workspace definition={watchView} route={route} />;
  }
}
