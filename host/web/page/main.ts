// The script of an exported game. That of a site is `playground/main.ts`.

import { startConsole } from "./console.ts";

startConsole();
