// The shapes of the engine's reports: `kindling ... --format json`, in camelCase.

export interface Report {
  /** The findings, in plain sentences. */
  summary: string[];
  /** What was assumed or left out on the way. */
  notes: string[];
  [member: string]: unknown;
}

export interface FitReport extends Report {
  kind: string;
  method: string;
  preset: string;
  /** The value used for each setting. As options, they fit the same model again without tuning. */
  settings: Record<string, string | number | boolean>;
  /** The settings that validation chose. */
  tuned: string[];
  data: Record<string, number>;
}

/** One of the parts that add up to a score. */
export interface Share {
  name: string;
  value: number;
}

export interface Recommendation {
  user: string;
  rank: number;
  item: string;
  title?: string;
  /** Cold start: the probability of a like. Otherwise the predicted rating. */
  score: number;
  popularityRank?: number;
  /** Whether nothing was known of the user, so that the list is the same as for anyone. */
  fallback: boolean;
  /** With `explain`. */
  reasons?: Share[];
  [member: string]: unknown;
}

export interface Prediction {
  user: string;
  item: string;
  rating: number;
  /** Whether this rating was in the data. */
  known: boolean;
  low: number | null;
  high: number | null;
  /** Whether the user or the item is unknown to the model. */
  fallback: boolean;
  /** With `explain`. */
  reasons?: Share[];
  [member: string]: unknown;
}

export interface GuessedAttribute {
  attribute: string;
  value: string;
  score: number;
}

export interface Classification {
  row: number;
  class: string;
  [member: string]: unknown;
}

export interface Matrix {
  rows: string[];
  columns: string[];
  /** An array a row, with null where a value is unknown. */
  values: (number | null)[][];
}

export interface Matrices extends Report {
  weights?: Matrix;
  /** What each value alone adds to a score. A range of numbers stands for its middle. */
  effects?: Matrix;
  singularValues?: number[];
  source?: Matrix;
  userFactors?: Matrix;
  itemFactors?: Matrix;
  codebook?: Matrix;
  target?: Matrix;
  completed?: Matrix;
  sourceUserClusters?: number[];
  sourceItemClusters?: number[];
  targetUserClusters?: number[];
  targetItemClusters?: number[];
  /** The objective after each pass. */
  objective?: number[];
}

export interface Evaluation extends Report {
  /** A row a method. Each measure M has the members M, MLow and MHigh. */
  comparison: { method: string; [measure: string]: string | number | null }[];
  /** The headline measure comes first. */
  measures: string[];
  verdict?: {
    /** `too_few`, of transfer alone: the target has too few ratings to tell. */
    outcome: 'helped' | 'no_difference' | 'hurt' | 'too_few';
    text: string;
    difference: number;
    low: number;
    high: number;
  };
  curves?: { curve: string; series: string; x: number; value: number; low: number | null; high: number | null }[];
}
