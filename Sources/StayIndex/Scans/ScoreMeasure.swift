import StayRules

/// The `recommended` score: `Scoring`, with bounds.
package final class ScoreMeasure: Measure {
    /// Covers the rounding of each part to a unit, and of the floats.
    private static let margin: Float = 8

    private let segment: Segment
    private let table: ScoreTable
    private let stay: (total: TotalMeasure, nights: Int)?
    private let distance: DistanceMeasure?
    /// For each word of the query, the rows that have it in their title.
    private let titleMatches: [Bitmap]
    private let titleBonus: Int
    /// What merit and value come to: at least, and at most.
    private let floor, ceiling: RangedColumn
    private let buffers: EstimateBuffers

    /// `stay` and `distance` must be this measure's own, since it overwrites their estimates.
    package init(
        in part: Snapshot.Part, stay: (total: TotalMeasure, nights: Int)?, distance: DistanceMeasure?,
        titleMatches: [Bitmap], scratch: Scratch
    ) {
        let table = part.scores
        (segment, self.table) = (part.segment, table)
        (self.stay, self.distance, self.titleMatches) = (stay, distance, titleMatches)
        titleBonus = table.scoring.titleWordBonus(wordCount: titleMatches.count)
        floor = stay == nil ? table.undated : table.merit
        ceiling = stay.map { $0.nights < 7 ? table.shortStayCeiling : table.longStayCeiling } ?? table.undated
        buffers = EstimateBuffers(scratch)
    }

    package func bounds(of tile: Tile) -> Interval {
        var high = ceiling.bounds(of: tile).high + Float(titleBonus * titleMatches.count) + Self.margin
        if let distance { high += proximity(Floats(repeating: distance.bounds(of: tile).low))[0] }
        return Interval(low: floor.bounds(of: tile).low, high: high)
    }

    package func estimate(_ block: Block) -> Estimates {
        guard let stay, let word = block.word else { return estimateFromTable(block) }
        let (totals, result) = (stay.total.estimate(block), buffers[block])
        let (merits, references) = (table.merit.values.lanes(ofWord: word), table.references.lanes(ofWord: word))
        let weight = Float(table.scoring.weights.value)
        for group in 0..<8 {
            let usual = references[group: group] * Float(stay.nights)
            let worst = usual / (usual + totals.high[group: group])
            let best = usual / (usual + totals.low[group: group].greater(.zero))
            result.low[group: group] = merits[group: group] + worst * weight - Self.margin
            result.high[group: group] = merits[group: group] + best * weight + Self.margin
        }
        addQueryParts(to: result, for: block)
        return result
    }

    package func screen(_ block: Block) -> Estimates? {
        stay == nil ? nil : estimateFromTable(block)
    }

    package func value(ofRow row: Int) -> Int {
        let stored = Int(floor.values[row])
        return stored + (stay == nil ? 0 : valuePart(ofRow: row)) + (proximityPart(ofRow: row) ?? 0)
            + (textPart(ofRow: row) ?? 0)
    }

    package func parts(ofRow row: Int) -> ScoreParts {
        let record = segment.record(atRow: row)
        let merit = table.scoring.merit(rating: record.rating, reviewCount: record.reviewCount)
        return ScoreParts(
            rating: merit.rating, popularity: merit.popularity, value: valuePart(ofRow: row),
            proximity: proximityPart(ofRow: row), text: textPart(ofRow: row))
    }

    private func valuePart(ofRow row: Int) -> Int {
        table.scoring.value(
            cost: stay?.total.value(ofRow: row) ?? segment.basePrice(ofRow: row), nights: stay?.nights ?? 1,
            reference: Money(table.references[row]))
    }

    private func proximityPart(ofRow row: Int) -> Int? {
        guard let meters = distance?.value(ofRow: row) else { return nil }
        return meters == DistanceMeasure.unknown ? 0 : table.scoring.proximity(meters: meters)
    }

    private func textPart(ofRow row: Int) -> Int? {
        titleMatches.isEmpty ? nil : titleBonus * titleMatches.count { $0.contains(row: row) }
    }

    private func estimateFromTable(_ block: Block) -> Estimates {
        let stored = Estimates(low: floor.estimates(for: block).low, high: ceiling.estimates(for: block).high)
        guard distance != nil || !titleMatches.isEmpty else { return stored }
        let result = buffers[block]
        for group in block.groups {
            (result.low[group: group], result.high[group: group]) = (
                stored.low[group: group], stored.high[group: group]
            )
        }
        addQueryParts(to: result, for: block)
        return result
    }

    private func addQueryParts(to result: Estimates, for block: Block) {
        if block.tile.isLocated, let meters = distance?.estimate(block) {
            for group in block.groups {
                result.low[group: group] += proximity(meters.high[group: group]) - Self.margin
                result.high[group: group] += proximity(meters.low[group: group]) + Self.margin
            }
        }
        for matches in titleMatches {
            for group in block.groups {
                guard let word = block.word else {
                    result.high[group: group] += Float(titleBonus)
                    continue
                }
                let bonus = Floats.zero.replacing(with: Float(titleBonus), where: matches[word].condition(group: group))
                result.low[group: group] += bonus
                result.high[group: group] += bonus
            }
        }
    }

    @inline(__always)
    private func proximity(_ meters: Floats) -> Floats {
        Float(table.scoring.weights.proximity) / ((meters / Float(Scoring.halfProximityMeters)).squareRoot() + 1)
    }
}
