import { car } from "./car";
import { chain } from "./chain";
import type { Scene } from "./scene";
import { tilings } from "./tilings";
import { walk } from "./walk";

export const scenes: Scene[] = [tilings, walk, car, chain];
