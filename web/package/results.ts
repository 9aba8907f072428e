// How the engine's result structs make up its reports: `kindling ... --format json`, in camelCase.
import type * as engine from './fields.js';

export type {
  CodebookSummary,
  ColdStartSummary,
  FactorSummary,
  GuessedAttribute,
  LabelledMatrix as Matrix,
  TransferSummary,
  ZeroShotShowcase,
  ZeroShotSummary,
} from './fields.js';

type Open = Record<string, unknown>;

export interface Report extends Open {
  /** The findings, in plain sentences. */
  summary: string[];
  /** What was assumed or left out on the way. */
  notes: string[];
}

/** What the fits of all kinds report. Each also has the members of its own summary. */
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

/** One of the parts that add up to a score. With `explain`, they are its `reasons`. */
export interface Share {
  name: string;
  value: number;
}

/**
 * The `score` is the probability of a like (cold start), or else the predicted rating. A `fallback` is for a user of
 * whom nothing was known, and is the same as for anyone.
 */
export type Recommendation = engine.Recommendation & Partial<engine.RatedRecommendation> & Open;

/** A `known` rating was in the data. A `fallback` is for a user or an item that is unknown to the model. */
export type Prediction = engine.Prediction & Open;

export type Classification = engine.Classification & Open;

export type Matrices = Report &
  Partial<engine.ColdStartMatrices & engine.RatingMatrices & engine.CodebookMatrices & engine.ZeroShotMatrices>;

export interface Evaluation extends Report {
  /** A row a method. Each measure M has the members M, MLow and MHigh. */
  comparison: { method: string; [measure: string]: string | number | null }[];
  /** The headline measure comes first. */
  measures: string[];
  /** The outcome `too_few` is transfer's alone: the target has too few ratings to tell. */
  verdict?: engine.Verdict & { text: string };
  curves?: engine.CurvePoint[];
}
