/** What the roster's grid offers, each as a cell's text and its words. A file or a paste may bring others. */

/** Typing a position's letters picks the first that begins with them, so the shorter come first. */
export const POSITIONS = [
  ["", "Position"],
  ["QB", "QB quarterback"],
  ["RB", "RB running back"],
  ["WR", "WR receiver"],
  ["C", "C center"],
  ["G", "G guard"],
  ["T", "T tackle"],
  ["TE", "TE tight end"],
  ["OL", "OL any lineman"],
  ["DL", "DL defensive line"],
  ["LB", "LB linebacker"],
  ["DB", "DB defensive back"],
  ["DEF", "DEF any defender"],
  ["KR", "KR returner"],
  ["RB/KR", "RB/KR"],
  ["WR/KR", "WR/KR"],
  ["DB/KR", "DB/KR"],
  ["TTQB", "TTQB passer"],
  ["TDK", "TDK kicker"],
];

export const POSES = [
  ["", "ordinary"],
  ["arms forward", "arms forward"],
  ["blocker", "blocker"],
];
