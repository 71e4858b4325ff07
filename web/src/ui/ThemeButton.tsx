import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import * as v from "valibot";
import { load, save } from "../state/storage";
import { IconButton } from "./Icon";

/** The page follows the system's theme until this is used. */
export function ThemeButton(): JSX.Element {
  const [theme, setTheme] = useState(() => load("theme", v.picklist(["light", "dark"])));
  useLayoutEffect(() => {
    if (theme) {
      document.documentElement.dataset.theme = theme;
      save("theme", theme);
    }
  }, [theme]);

  function toggle(): void {
    const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    setTheme(isDark ? "light" : "dark");
  }
  return <IconButton icon="theme" label="Light or dark" onClick={toggle} />;
}
