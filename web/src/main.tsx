import { render } from "preact";
import { App } from "./App";
import { keepFocus } from "./ui/keepFocus";
import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/grid.css";
import "./styles/towers.css";
import "./styles/slide.css";
import "./styles/watch.css";

keepFocus();
render(<App />, document.body);
