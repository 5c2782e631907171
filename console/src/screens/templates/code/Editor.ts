import { lazy } from "react";

/** CodeMirror is large, so it is fetched only when a template is opened. */
export const Editor = lazy(() => import("./CodeMirror"));
