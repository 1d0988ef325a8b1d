import StayModel
import StayRecords
import StayRules

/// Fills the day columns a word at a time. It cuts 64 calendars into stretches of like days, and then walks through
/// the days with all 64 rows at once.
final class DayFiller {
    private typealias Plane = DayColumns.Plane

    /// What holds for a row from one slot until its next stretch.
    private struct Stretch: BitwiseCopyable {
        var slot = 0
        /// Of a weekday night and of a weekend night.
        let prices: SIMD2<Money>
        /// One bit for each plane, and then one for `through`.
        let state: UInt8
        let spareRooms: UInt8
    }

    private let columns: DayColumns.Builder
    private let layout: DayColumns.Layout
    private let horizon: Horizon
    private let scratch = Scratch()
    private var schedule = Schedule()
    private lazy var survey = RateSurvey(horizon)
    /// Those of the word at hand, row after row.
    private var stretches = GrowingColumn<Stretch>()
    /// For each row: its next stretch, and the unit of its sums.
    private let nextStretches, units: MutableLanes<Int>
    /// For each slot, the rows that start a stretch there.
    private let changes: MutableBitmap
    /// For each slot and row, the bits of its state that turnover and bookable dates add.
    private let closures: MutableColumn<UInt8>
    /// Of the slot at hand. Prices and steps have 64 lanes for a weekday night, and 64 for a weekend night.
    private let states, spares: MutableLanes<UInt8>
    private let prices: MutableColumn<Float>
    /// In 65,536ths of a unit.
    private let steps: MutableColumn<UInt32>
    private let sums: MutableLanes<UInt32>
    /// One word's planes and bounds, day after day.
    private let planes: MutableBitmap
    private let nightBounds: MutableColumn<Interval>

    init(_ columns: DayColumns.Builder) {
        self.columns = columns
        layout = columns.layout
        horizon = layout.horizon
        (nextStretches, units, sums) = (scratch.lanes(), scratch.lanes(), scratch.lanes())
        (states, spares) = (scratch.lanes(), scratch.lanes())
        (prices, steps) = (scratch.column(count: 128), scratch.column(count: 128))
        changes = scratch.column(count: horizon.dayCount)
        closures = scratch.column(count: horizon.dayCount * 64)
        planes = scratch.column(count: horizon.dayCount * Plane.count)
        nightBounds = scratch.column(count: horizon.dayCount)
        startWord()
    }

    /// Takes every row of a word, in order. Those after the first of `rows` are copies of it.
    func add(rows: Range<Int>, _ offer: Offer, wholeUnit: Money) {
        let lanes = (UInt64.max >> UInt64(64 - rows.count)) << UInt64(rows.lowerBound % 64)
        let word = rows.lowerBound / 64
        offer.load(&schedule)
        noteIrregularities(offer.terms, lanes: lanes, word: word)
        let first = stretches.count
        if offer.hasBook, survey.survey(offer) {
            addRatedStretches(offer.terms, lanes: lanes, word: word)
        } else {
            addStretches(offer.terms)
        }
        let own = stretches.all.readOnly.part(from: first, count: stretches.count - first)
        for stretch in own { changes[stretch.slot] |= lanes }
        let (unit, isExact) = Self.unit(of: own, wholeUnit: wholeUnit)
        for row in rows {
            (nextStretches[row], units[row]) = (first, unit)
            columns.priceUnits[row] = Float(isExact ? unit : -unit)
            addClosures(offer.terms, lane: row % 64)
        }
        if rows.upperBound.isMultiple(of: 64) { finish(word: word) }
    }

    private func startWord() {
        stretches.removeAll()
        changes.fill(with: 0)
        closures.fill(with: 0)
        sums.fill(with: 0)
    }

    private func slot(_ day: CalendarDay) -> Int { max(0, min(day.number &- horizon.start.number, horizon.dayCount)) }

    private func noteIrregularities(_ terms: Terms, lanes: UInt64, word: Int) {
        let (busyDays, spans, turnover) = (horizon.busyDays, schedule.spans, terms[.turnoverNights] ?? 0)
        let areBusy =
            spans.isEmpty
            || busyDays.contains(spans[0].start.advanced(by: -turnover))
                && busyDays.contains(spans[spans.count - 1].end.advanced(by: turnover))
        terms.forEachChange(with: spans.part(from: 0, count: areBusy ? 0 : spans.count)) {
            noteChange(on: $0, lanes: lanes, word: word)
        }
    }

    private func noteChange(on day: CalendarDay, lanes: UInt64, word: Int) {
        if day < horizon.busyDays.lowerBound { columns.irregularBefore[word] |= lanes }
        if day > horizon.busyDays.upperBound { columns.irregularAfter[word] |= lanes }
    }

    /// Makes the stretch of a day's rules under some terms.
    private struct Stretcher {
        private let terms: Terms
        private let usualPrices: SIMD2<Money>
        private let usualMinimum, roomCount: Int

        init(_ terms: Terms) {
            self.terms = terms
            usualPrices = SIMD2(
                terms.adjusted(terms.pricePerNight), terms.adjusted(terms[.weekendPrice] ?? terms.pricePerNight))
            (usualMinimum, roomCount) = (MinimumStay.classOf(terms[.minNights] ?? 1), terms.roomCount)
        }

        @inline(__always)
        func callAsFunction(_ rules: DayRules) -> Stretch {
            let minimum = rules.noCheckIn ? MinimumStay.never : rules.minNights.map(MinimumStay.classOf) ?? usualMinimum
            let roomsLeft = rules.roomsLeft(of: roomCount)
            var state = minimum &<< Plane.minimumStay.rawValue
            if rules.blocked || roomsLeft == 0 { state |= 1 << Plane.blocked.rawValue }
            if rules.noCheckOut { state |= 1 << Plane.noCheckOut.rawValue }
            if rules.minNightsThrough ?? 1 > 1 { state |= 1 << Plane.count }
            return Stretch(
                prices: terms.price(under: rules).map(SIMD2.init(repeating:)) ?? usualPrices,
                state: UInt8(truncatingIfNeeded: state),
                spareRooms: UInt8(truncatingIfNeeded: max(0, min(roomsLeft &- 1, 1 << DayColumns.spareRoomBits - 1))))
        }
    }

    /// - Precondition: The offer has just been surveyed.
    private func addRatedStretches(_ terms: Terms, lanes: UInt64, word: Int) {
        let (survey, stretcher) = (survey, Stretcher(terms))
        for slot in survey.days.indices where slot == 0 || survey.days[slot] != survey.days[slot - 1] {
            var stretch = stretcher(survey.days[slot])
            stretch.slot = slot
            stretches.append(stretch)
        }
        columns.rates?.add(survey.factors.readOnly, toRows: lanes, ofWord: word)
        for day in survey.changes where day.isChange { noteChange(on: day, lanes: lanes, word: word) }
        // The factors of totals tell only of the stays that lie within the horizon.
        for day in survey.hasTotals ? [horizon.start, horizon.end] : [] {
            noteChange(on: day, lanes: lanes, word: word)
        }
    }

    private func addStretches(_ terms: Terms) {
        let stretch = Stretcher(terms)
        @inline(__always)
        func add(_ like: Stretch, from slot: Int) {
            var stretch = like
            stretch.slot = slot
            stretches.append(stretch)
        }
        let (spans, usual) = (schedule.spans, stretch(DayRules()))
        var (index, next) = (0, 0)
        while index < spans.count {
            let span = spans[index]
            let slots = slot(span.start)..<slot(span.end)
            if next < slots.lowerBound { add(usual, from: next) }
            next = slots.upperBound
            guard span.weekdays != .all else {
                if !slots.isEmpty { add(stretch(span.rules), from: slots.lowerBound) }
                index &+= 1
                continue
            }
            var week = InlineArray<7, Stretch>(repeating: usual)
            while index < spans.count, spans[index].start == span.start {
                UInt64(spans[index].weekdays.rawValue).forEachBit { week[$0] = stretch(spans[index].rules) }
                index &+= 1
            }
            let firstWeekday = Weekdays(of: horizon.start).rawValue.trailingZeroBitCount
            for slot in slots { add(week[(firstWeekday &+ slot) % 7], from: slot) }
        }
        if next < horizon.dayCount { add(usual, from: next) }
    }

    private func addClosures(_ terms: Terms, lane: Int) {
        func close(_ bits: Int, from first: Int, to end: Int) {
            for slot in (first..<end).clamped(to: 0..<horizon.dayCount) { closures[slot * 64 + lane] |= UInt8(bits) }
        }
        let blocked = 1 << Plane.blocked.rawValue
        if let first = terms[day: .bookableFrom] { close(blocked, from: 0, to: slot(first)) }
        if let end = terms[day: .bookableUntil] { close(blocked, from: slot(end), to: horizon.dayCount) }
        guard let nights = terms[.turnoverNights], nights > 0 else { return }
        // No stay may start soon after a blocked night, nor end shortly before one.
        func close(around blocked: Range<Int>) {
            let noCheckIn = MinimumStay.never << Plane.minimumStay.rawValue
            close(noCheckIn, from: blocked.lowerBound + 1, to: blocked.upperBound + nights)
            close(1 << Plane.noCheckOut.rawValue, from: blocked.lowerBound - nights + 1, to: blocked.upperBound)
        }
        for span in schedule.spans where span.rules.blocked {
            let slots = (horizon.start.distance(to: span.start)..<horizon.start.distance(to: span.end))
                .clamped(to: -nights..<horizon.dayCount + nights)
            guard span.weekdays != .all else {
                if !slots.isEmpty { close(around: slots) }
                continue
            }
            for slot in slots where span.holds(on: horizon.start.advanced(by: slot)) { close(around: slot..<slot + 1) }
        }
    }

    /// It is exact if it divides every price.
    private static func unit(of stretches: Column<Stretch>, wholeUnit: Money) -> (Money, isExact: Bool) {
        var (dearest, divisor, previous) = (0, 0, SIMD2<Money>.zero)
        for stretch in stretches where stretch.prices != previous {
            previous = stretch.prices
            dearest = max(dearest, previous.x, previous.y)
            divisor = greatestCommonDivisor(previous.x, greatestCommonDivisor(previous.y, divisor))
        }
        let smallest = dearest * DayColumns.longestRun / Int(UInt16.max - 1) + 1
        // Most prices are whole, so this choice lets most words share one unit.
        if divisor % wholeUnit == 0, wholeUnit >= smallest { divisor = wholeUnit }
        return (max(smallest, divisor), divisor >= smallest)
    }

    private func finish(word: Int) {
        let shared = columns.priceUnits.readOnly.part(from: word * 64, count: 64)
        columns.sharedUnits[word] = shared.allSatisfy { $0 == shared[0] } ? shared[0] : 0
        for slot in 0..<horizon.dayCount {
            startStretches(of: changes[slot])
            storeStates(slot: slot, word: word)
            storePrices(slot: slot, word: word)
        }
        columns.rates?.finish(word: word)
        columns.spans.add(word: word, planes: planes.readOnly, nights: nightBounds.readOnly)
        startWord()
    }

    @inline(__always)
    private func startStretches(of rows: UInt64) {
        let (stretches, nextStretches, units) = (stretches.all, nextStretches, units)
        let (states, spares) = (states, spares)
        let weekday = (prices: prices.lanes(ofWord: 0), steps: steps.lanes(ofWord: 0))
        let weekend = (prices: prices.lanes(ofWord: 1), steps: steps.lanes(ofWord: 1))
        rows.forEachBit { lane in
            let stretch = stretches[nextStretches[lane]]
            nextStretches[lane] &+= 1
            (states[lane], spares[lane]) = (stretch.state, stretch.spareRooms)
            func step(_ price: Money) -> UInt32 { UInt32(truncatingIfNeeded: UInt(price &<< 16) / UInt(units[lane])) }
            (weekday.prices[lane], weekday.steps[lane]) = (Float(stretch.prices.x), step(stretch.prices.x))
            (weekend.prices[lane], weekend.steps[lane]) = (Float(stretch.prices.y), step(stretch.prices.y))
        }
    }

    @inline(__always)
    private func storeStates(slot: Int, word: Int) {
        let (states, closures, stored) = (states.readOnly, closures.readOnly.lanes(ofWord: slot), columns.planes)
        let (first, stride) = (layout.offset(of: .blocked, slot: slot) &+ word, layout.wordStride)
        for plane in 0..<Plane.count {
            let bits = states.bits(at: plane, or: closures)
            (planes[slot &* Plane.count &+ plane], stored[first &+ plane &* stride]) = (bits, bits)
        }
        if let through = columns.through {
            through[layout.offsetOfBounds(slot: slot, word: word)] = states.bits(at: Plane.count, or: states)
        }
        guard let spareRooms = columns.spareRooms else { return }
        for bit in 0..<DayColumns.spareRoomBits {
            let start = (slot * DayColumns.spareRoomBits + bit) * stride
            spareRooms[start + word] = spares.readOnly.bits(at: bit, or: spares.readOnly)
        }
    }

    @inline(__always)
    private func storePrices(slot: Int, word: Int) {
        let kind = horizon.start.advanced(by: slot).isWeekendNight ? 1 : 0
        let (prices, steps, sums) = (prices.lanes(ofWord: kind), steps.lanes(ofWord: kind), sums)
        let stored = columns.runningSums.lanes(from: layout.offsetOfSums(before: slot &+ 1, word: word))
        let open = ~planes[slot &* Plane.count]
        // With every row blocked no stay is priced here; the bounds need only stay out of the way.
        var (lows, highs) = (Floats(repeating: Float(Limits.maxAmount)), Floats.zero)
        for group in 0..<8 {
            sums[group: group] &+= steps[group: group]
            stored[group: group] = SIMD8(truncatingIfNeeded: sums[group: group] &>> 16)
            let isOpen = open.laneMask(group: group)
            lows = lows.lesser(lows.replacing(with: prices[group: group], where: isOpen))
            highs = highs.greater(highs.replacing(with: prices[group: group], where: isOpen))
        }
        var range = Interval(low: lows[0], high: highs[0])
        for lane in 1..<8 { (range.low, range.high) = (min(range.low, lows[lane]), max(range.high, highs[lane])) }
        let bounds = layout.offsetOfBounds(slot: slot, word: word)
        (nightBounds[slot], columns.wordLows[bounds], columns.wordHighs[bounds]) = (range, range.low, range.high)
    }
}

private func greatestCommonDivisor(_ first: Int, _ second: Int) -> Int {
    second == 0 ? first : greatestCommonDivisor(second, first % second)
}
