import StayModel

/// One thing that a phrase says.
enum Wish {
    case bedrooms(Int)
    /// As it was written.
    case bathrooms(String)
    /// `isEveryone` where the phrase surely counts the children too, as "family of 4" does.
    case guests(Int, isEveryone: Bool)
    case adults(Int)
    /// `ages` is empty, or has one for each.
    case children(Int, ages: [Int])
    /// Someone who is coming, but is not counted by any rule. The party is then unclear.
    case otherPeople
    /// Zero for "pet friendly".
    case pets(Int)
    case dates(DateRange)
    case arrival(CalendarDay)
    /// What is left of a month.
    case month(DateRange)
    case nights(Int)
    /// A day of leaving, or a choice of days. The dates are then unclear.
    case otherDates
    case budget(Budget)
    case freeCancellation
    /// A phrase that is recognised, so that no other rule reads a part of it, but has no one meaning.
    case unclear
}

/// Phrases about who is coming, and the rooms that they need.
extension Sentence {
    private static let counts = 1...50

    /// Whether what stands before makes a count something other than a least one: "up to 2", "2 or 3", "no".
    private var isQualified: Bool {
        follows("-|/|or|to|than|max|maximum|most|under|below|over|no|not|non|without|except") || followsTens
    }

    mutating func rooms() -> Wish? {
        guard !isQualified else { return nil }
        skip("with|and")
        skip("at least|minimum|min")
        let written = next
        guard let count = number(in: Self.counts) ?? take({ $0.hasSuffix(".5") ? Int($0.dropLast(2)) : nil }),
            Self.counts.contains(count), let written
        else { return nil }
        let hasHalf = written.hasSuffix(".5")
        skip("+|or more")
        skip("-")
        let wish: Wish
        if skip("bathrooms|bathroom|baths|bath|ba") {
            wish = .bathrooms(hasHalf ? "\(count).5" : "\(count)")
        } else if !hasHalf, skip("bedrooms|bedroomed|bedroom|bed rooms|bed room|bdrm|br|bd") || skipBedBeforeHome() {
            wish = .bedrooms(count)
        } else {
            return nil
        }
        skip("or more")
        return isAt("max|maximum|at most|or less|or fewer") ? .unclear : wish
    }

    /// A "2 bed flat" has two bedrooms, but "2 beds" may be in one.
    private mutating func skipBedBeforeHome() -> Bool {
        skip("bed") && isAt("flat|apartment|apt|house|home|cottage|villa|condo|cabin|bungalow")
    }

    mutating func party() -> Wish? {
        guard !isQualified else { return nil }
        let isAfterFor = skip("for")
        if !isAfterFor { skip("with|and|&|+|plus") }
        if let count = attempt({ $0.group() }) { return .guests(count, isEveryone: true) }
        if isAfterFor, skip("a couple") { return isAt("of") ? nil : .adults(2) }
        let isNamed = skip("sleeps|sleeping")
        guard let count = number(in: Self.counts) ?? (!isNamed && skip("a|an") ? 1 : nil) else {
            return isAt("kids|children") ? children(nil) : nil
        }
        if skip("adults|adult|grown - ups") { return .adults(count) }
        if isAt("kids|kid|children|child") { return children(count) }
        if skip("people|persons|person|guests|guest|pax|of us|travellers|travelers") || (isAfterFor && skip("friends"))
        {
            // A guest house is no guest.
            return follows("guest") && isAt("house|room|suite") ? nil : .guests(count, isEveryone: false)
        }
        return !follows("a|an") && (isNamed || isAfterFor) && endsBareCount ? .guests(count, isEveryone: false) : nil
    }

    mutating func otherPeople() -> Wish? {
        guard !follows("no|without"),
            skip(
                "me and|me plus|myself|friends|friend|teens|teen|teenagers|teenager|toddlers|toddler|kids|kid|children|child"
            )
                || skip("wife|husband|partner|sons|son|daughters|daughter|parents|grandparents")
        else { return nil }
        return isAt("friendly|-|pool|club") ? nil : .otherPeople
    }

    private mutating func group() -> Int? {
        skip("a")
        guard skip("family of|party of|group of"), let count = number(in: Self.counts) else { return nil }
        return skip("people|persons|guests") || endsBareCount ? count : nil
    }

    /// "For 5 near the park" is a party; "for 5 nights" is not. A word that is not known here could be either.
    private var endsBareCount: Bool {
        isAtEnd || next?.first?.isNumber == true
            || isAt(
                ",|.|;|near|in|at|with|by|on|from|under|below|close|and|this|next|tonight|tomorrow|for|between|up|less|around|downtown|please|plus|+|&"
            )
    }

    /// From the word for children on. Without a count, their ages give it.
    private mutating func children(_ count: Int?) -> Wish? {
        skip("kids|kid|children|child")
        guard let ages = attempt({ $0.ages() }) else { return count.map { .children($0, ages: []) } }
        let areYears = !isAt("months|month|weeks|-|to")
        return areYears && ages.count == count ?? ages.count ? .children(ages.count, ages: ages) : .otherPeople
    }

    private mutating func ages() -> [Int]? {
        skip(",")
        let hasBracket = skip("(")
        guard skip("aged|ages|age") || hasBracket, let first = number(in: Occupancy.childAges) else { return nil }
        var ages = [first]
        while let age = attempt({ $0.furtherAge() }) { ages.append(age) }
        skip("years old|year old|years")
        return !hasBracket || skip(")") ? ages : nil
    }

    /// The 3 of "aged 4 and 11, 3-6 May" is no age.
    private mutating func furtherAge() -> Int? {
        let isLast = follows(",") || (position > 1 && ["and", "&"].contains(lexemes[position - 2].text))
        guard !isLast, skip(", and|,|and|&"), let age = number(in: Occupancy.childAges) else { return nil }
        return isAt("years|year|)|&") || endsBareCount ? age : nil
    }

    mutating func pets() -> Wish? {
        guard !isQualified else { return nil }
        let isLed = skip("with|and|&|+|plus|for|bringing")
        let count = number(in: 1...10) ?? (skip("a|my|our") ? 1 : nil)
        guard skip("dogs|dog|cats|cat|pets|pet|puppy") else { return nil }
        if skip("- friendly|friendly|allowed|welcome|ok") { return .pets(0) }
        // A dog park, a pet-free room, or the Black Cat Inn.
        return (isLed || count != nil) && endsBareCount ? .pets(count ?? 1) : nil
    }
}
