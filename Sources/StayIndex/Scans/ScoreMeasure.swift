import StayRecords
import StayRules

/// The `recommended` score: `Scoring`, with bounds.
package final class ScoreMeasure: Measure {
    /// Covers the rounding of each part to a unit, and of the floats.
    private static let margin: Float = 8

    private let segment: Segment
    private let table: ScoreTable
    private let cost: (any Measure)?
    private let nights: Int
    private let distance: DistanceMeasure?
    /// What the query's text gives. Nil if it has none.
    private let text: [Bonus]?
    /// Those, and the boosts.
    private let bonuses: [Bonus]
    /// What adding them up as floats can lose.
    private let slack: Float
    /// Whether there is any of a distance, a bonus and slack.
    private let hasQueryParts: Bool
    /// A tile is asked about again each time that the limit moves.
    private var lastBonusBounds = (tile: -1, bounds: Interval.empty)
    /// Merit and value with no dates; with dates, merit alone.
    private let stored: RangedColumn
    /// The most that merit and value can come to.
    private let ceilings: ScoreTiers
    /// The next tile is likely to need the same.
    private var lastContenders: Bitmap?
    private let buffers: EstimateBuffers

    /// - Parameter cost: The total; or without dates the price, where that depends on the query.
    /// - Parameter nights: Nil without dates.
    /// - Precondition: `cost` and `distance` must be this measure's own, since it overwrites their estimates.
    package init(
        in part: Snapshot.Part, cost: (any Measure)?, nights: Int?, distance: DistanceMeasure?,
        text: [Bonus]?, scratch: Scratch
    ) {
        let table = part.scores
        segment = part.segment
        self.table = table
        self.cost = cost
        self.nights = nights ?? 1
        self.distance = distance
        self.text = text
        bonuses =
            (text ?? []) + zip(segment.boostedRows, segment.settings.boosts).map { Bonus(rows: $0, units: $1.units) }
        let weights = table.scoring.weights
        let greatest = bonuses.reduce(Float(weights.rating + weights.popularity + weights.value + weights.proximity)) {
            $0 + Float(abs($1.units))
        }
        slack = greatest < Interval.exactBelow ? 0 : greatest.ulp * Float(bonuses.count + 4)
        hasQueryParts = distance != nil || !bonuses.isEmpty || slack > 0
        stored = cost == nil ? table.undated : table.merit
        ceilings = table.ceilings(forNights: nights)
        buffers = EstimateBuffers(scratch)
    }

    package func bounds(of tile: Tile) -> Interval {
        Interval(
            low: stored.bounds(of: tile).low + bonusBounds(of: tile).low - slack,
            high: ceilings.greatest(in: tile) + greatestQueryParts(in: tile))
    }

    package func contenders(in tile: Tile, within range: Interval) -> Lanes<UInt64>? {
        lastContenders = ceilings.rows(reaching: range.low - greatestQueryParts(in: tile))
        return lastContenders?.lanes(from: tile.firstWord)
    }

    package func prefetch(_ block: Block) {
        if block.word == nil, let lastContenders {
            return lastContenders.lanes(from: block.tile.firstWord).prefetch(block.groups)
        }
        stored.prefetch(block)
        guard cost != nil, let word = block.word else { return }
        table.references.lanes(ofWord: word).prefetch(block.groups)
        Self.prefetch(block, of: cost)
    }

    package func estimate(_ block: Block) -> Estimates {
        guard let word = block.word, let totals = Self.estimate(block, of: cost) else {
            return estimateFromTable(block)
        }
        let result = buffers[block]
        let merits = table.merit.values.lanes(ofWord: word)
        let references = table.references.lanes(ofWord: word)
        let weight = Float(table.scoring.weights.value)
        for group in block.groups {
            let usual = references[group: group] * Float(nights)
            let worst: Floats = weight / ((totals.high[group: group] / usual).roots + 1)
            let best: Floats = weight / ((totals.low[group: group].greater(.zero) / usual).roots + 1)
            result.low[group: group] = merits[group: group] + worst - Self.margin
            result.high[group: group] = merits[group: group] + best + Self.margin
        }
        if hasQueryParts { addQueryParts(to: result, for: block) }
        return result.readOnly
    }

    package func value(ofRow row: Int) -> Int {
        let known = Int(stored.values[row]) + (cost == nil ? 0 : valuePart(ofRow: row))
        return known + (proximityPart(ofRow: row) ?? 0) + bonuses.units(ofRow: row)
    }

    package func parts(ofRow row: Int) -> ScoreParts {
        let record = segment.record(atRow: row)
        let merit = table.scoring.merit(rating: record.terms.rating, reviewCount: record.terms[.reviewCount])
        var parts = ScoreParts(
            rating: merit.rating, popularity: merit.popularity, value: valuePart(ofRow: row),
            proximity: proximityPart(ofRow: row), text: text?.units(ofRow: row))
        parts.boosts = segment.boosts(ofRow: row)
        return parts
    }

    // Out of line, these unwrap the measure without counting a reference to it for each word.
    @inline(never) private static func prefetch(_ block: Block, of cost: (any Measure)?) { cost?.prefetch(block) }

    @inline(never)
    private static func estimate(_ block: Block, of cost: (any Measure)?) -> Estimates? { cost?.estimate(block) }

    private func valuePart(ofRow row: Int) -> Int {
        table.scoring.value(
            cost: cost?.value(ofRow: row) ?? segment.homes.basePrice(ofRow: row), nights: nights,
            reference: Money(table.references[row]))
    }

    private func proximityPart(ofRow row: Int) -> Int? {
        guard let meters = distance?.value(ofRow: row) else { return nil }
        return meters == DistanceMeasure.unknown ? 0 : table.scoring.proximity(meters: meters)
    }

    private func bonusBounds(of tile: Tile) -> Interval {
        guard !bonuses.isEmpty else { return Interval(low: 0, high: 0) }
        if lastBonusBounds.tile != tile.index { lastBonusBounds = (tile.index, bonuses.bounds(of: tile)) }
        return lastBonusBounds.bounds
    }

    private func greatestQueryParts(in tile: Tile) -> Float {
        let nearest = distance.map { proximity(Floats(repeating: $0.bounds(of: tile).low))[0] } ?? 0
        return nearest + bonusBounds(of: tile).high + slack + Self.margin
    }

    private func estimateFromTable(_ block: Block) -> Estimates {
        let known = stored.estimates(for: block)
        guard cost != nil || distance != nil || !bonuses.isEmpty else { return known }
        let result = buffers[block]
        let mostValue = cost == nil ? 0 : Float(table.scoring.weights.value)
        for group in block.groups {
            result.low[group: group] = known.low[group: group]
            result.high[group: group] = known.high[group: group] + mostValue
        }
        addQueryParts(to: result, for: block)
        return result.readOnly
    }

    private func addQueryParts(to result: MutableEstimates, for block: Block) {
        if block.tile.isLocated, let meters = distance?.estimate(block) {
            for group in block.groups {
                result.low[group: group] += proximity(meters.high[group: group]) - Self.margin
                result.high[group: group] += proximity(meters.low[group: group]) + Self.margin
            }
        }
        bonuses.add(to: result, for: block)
        guard slack > 0 else { return }
        for group in block.groups {
            result.low[group: group] -= slack
            result.high[group: group] += slack
        }
    }

    @inline(__always)
    private func proximity(_ meters: Floats) -> Floats {
        Float(table.scoring.weights.proximity) / ((meters / Float(Scoring.halfProximityMeters)).roots + 1)
    }
}
