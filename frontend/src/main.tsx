import "@fontsource-variable/source-sans-3/wght.css";
import "katex/dist/katex.min.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/home.css";
import "./styles/scene.css";
import { render } from "preact";
import { App } from "./pages/app";

const root = document.getElementById("app");
if (root) render(<App />, root);
