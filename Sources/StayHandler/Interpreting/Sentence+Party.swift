import StayModel

/// Phrases about who is coming, and the rooms that they need.
extension Sentence {
    private static let counts = 1...50
    private static let peers: StaticString =
        "friends|girls|guys|lads|ladies|women|men|mates|buddies|colleagues|coworkers|students|workers|girlfriends|others"

    /// Whether what stands before makes a count something other than a least one: "up to 2", "2 or 3", "no".
    private var isQualified: Bool {
        follows("-|/|or|to|than|max|maximum|most|under|below|over|no|not|non|without|except") || followsTens
    }

    mutating func rooms() -> Phrase? {
        guard !isQualified else { return nil }
        skip("with|and|in")
        skip("at least|minimum|min")
        let written = next
        guard let count = number(in: Self.counts) ?? take({ $0.hasSuffix(".5") ? Int($0.dropLast(2)) : nil }),
            Self.counts.contains(count), let written
        else { return nil }
        let hasHalf = written.hasSuffix(".5")
        skip("+|or more")
        skip("-")
        let phrase: Phrase
        if skip("bathrooms|bathroom|baths|bath|ba") {
            phrase = .bathrooms(hasHalf ? "\(count).5" : "\(count)")
        } else if !hasHalf, skip("bedrooms|bedroomed|bedroom|bed rooms|bed room|bdrm|br|bd") || skipBedBeforeHome() {
            phrase = .bedrooms(count)
        } else if !hasHalf, skip("rooms|hotel rooms|separate rooms|room") {
            phrase = .rooms(count)
        } else {
            return nil
        }
        skip("or more")
        return isAt("max|maximum|at most|or less|or fewer") ? .unclear : phrase
    }

    /// A "2 bed flat" has two bedrooms, but "2 beds" may be in one.
    private mutating func skipBedBeforeHome() -> Bool {
        skip("bed") && isAt("flat|apartment|apt|house|home|cottage|villa|condo|cabin|bungalow")
    }

    mutating func party() -> Phrase? {
        guard !isQualified else { return nil }
        let isAfterFor = skip("for")
        let isLed = !isAfterFor && skip("with|and|&|+|plus")
        if let count = attempt({ $0.group() }) { return .guests(count, isEveryone: true) }
        if skip("a couple|couple") { return isAt("of|more") || !endsBareCount ? nil : .adults(2) }
        let parents = skip("our") ? 2 : skip("my") ? 1 : 0
        let isNamed = skip(
            "that sleeps|which sleeps|sleeps|sleeping|to sleep|can sleep|that fits|fits|to fit|accommodates|to accommodate|we are|we ' re|we ’ re"
        )
        if isNamed { skip("at least|up to") }
        guard let count = number(in: Self.counts) ?? (!isNamed && skip("a|an") ? 1 : nil) else {
            return isAt("kids|children") ? children(nil) : nil
        }
        if skip("adults|adult|grown - ups") { return .adults(count) }
        if skip("couples") { return .adults(2 * count) }
        if attempt({ $0.childrensNoun() }) != nil {
            guard case .children(let count, let ages, _)? = children(count) else { return .otherPeople }
            return .children(count, ages: ages, parents: parents)
        }
        // The word stays, since it also says what the party needs.
        if isAt("toddlers|toddler"), !isAfterFor { return .children(count, ages: [], parents: 0) }
        if !follows("a|an"), skip(Self.peers) {
            let isWithSpeaker = parents > 0 || isLed
            return isWithSpeaker ? .companions(count, isWithSpeaker: true) : .guests(count, isEveryone: false)
        }
        if skip("people|persons|person|guests|guest|pax|ppl|of us|travellers|travelers") {
            // A guest house is no guest.
            return follows("guest") && isAt("house|room|suite") ? nil : .guests(count, isEveryone: false)
        }
        return !follows("a|an") && (isNamed || isAfterFor) && endsBareCount ? .guests(count, isEveryone: false) : nil
    }

    /// "Me, my wife and…", "with a friend", "for my parents".
    mutating func companions() -> Phrase? {
        guard !isQualified else { return nil }
        if isAt("me and|me ,|me &|me +|me plus|myself and|myself ,|and me|and myself|and i|& i") {
            skip("and|&")
            skip("me|myself|i")
            return follows("me|myself") || isAtEnd || isAt(",|.|;|are|need|want|would|will|with|and|in|for")
                ? .speaker : nil
        }
        let isAfterFor = skip("for")
        let isLed = !isAfterFor && (skip("with|and|&|+|plus") || follows(","))
        guard skip("my|our|a") else { return nil }
        skip("elderly|old|best")
        let count =
            skip("parents|grandparents|in - laws")
            ? 2
            : skip(
                "wife|husband|partner|girlfriend|boyfriend|fiancee|fiance|friend|colleague|mother|mom|mum|father|dad|sister|brother"
            ) ? 1 : 0
        guard count > 0, isLed || isAfterFor || isAt("and i|and me|& i"), !isAt("'|’") else { return nil }
        return .companions(count, isWithSpeaker: !isAfterFor)
    }

    mutating func otherPeople() -> Phrase? {
        guard !follows("no|without"),
            skip("friends|friend|teens|teen|teenagers|teenager|kids|kid|children|child|sons|son|daughters|daughter")
        else { return nil }
        return isAt("friendly|-|pool|club") ? nil : .otherPeople
    }

    private mutating func childrensNoun() -> Bool? {
        skip("young|small|little|teenage")
        return skip("kids|kid|children|child|teenagers|teenager|teens|teen|sons|son|daughters|daughter|boys")
            && !isAt("friendly|- friendly") ? true : nil
    }

    private mutating func group() -> Int? {
        skip("a")
        guard skip("family of|party of|group of"), let count = number(in: Self.counts) else { return nil }
        return skip("people|persons|guests|adults") || skip(Self.peers) || endsBareCount ? count : nil
    }

    /// "For 5 near the park" is a party; "for 5 nights" is not. A word that is not known here could be either.
    var endsBareCount: Bool {
        isAtEnd || next?.first?.isNumber == true
            || isAt(
                ",|.|;|near|in|at|with|by|on|from|under|below|close|and|this|next|tonight|tomorrow|for|between|up|less|around|downtown|please|plus|+|&|looking|need|needs|needing|wants|wanting|visiting|who|that|max|somewhere|but|no|not|without|ideally|preferably|if|!|?|$|€|£"
            )
    }

    /// From the word for children on. Without a count, their ages give it.
    private mutating func children(_ count: Int?) -> Phrase? {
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

    mutating func pets() -> Phrase? {
        guard !isQualified else { return nil }
        let isLed = skip("with|and|&|+|plus|for|bringing")
        let isOwn = skip("my|our")
        let count = number(in: 1...10) ?? (isOwn || skip("a") ? 1 : nil)
        if count != nil { skip("small|little|big|large") }
        guard skip("dogs|dog|cats|cat|pets|pet|puppy|pup|kitten") else { return nil }
        if isOwn, !isAt("allergy|allergies") { return .pets(count ?? 1) }
        if skip("- friendly|friendly|allowed|welcome|ok") { return .pets(0) }
        // A dog park, a pet-free room, or the Black Cat Inn.
        return (isLed || count != nil) && endsBareCount ? .pets(count ?? 1) : nil
    }
}
