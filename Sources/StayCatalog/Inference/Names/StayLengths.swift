/// Tells from its unit that a number may limit the length of a stay, whatever word says which way.
enum StayLengths {
    private static let nights = Words.set("night stay los")
    private static let lengths = Words.set("length len duration period term")
    /// With a bound, these too are stays.
    static let lets = lengths.union(nights).union(Words.set("week month rental let hire booking"))
    /// They count nights that were sold or are left.
    private static let tallies = Words.set(
        """
        booked sold occupied reserved rented blocked available open free vacant total average avg median typical count past \
        previous recent upcoming completed year ytd month week ltm rating score review point reward bonus quiet noise
        """)
    private static let seasons = Words.set("weekend season high peak summer holiday")

    /// - Parameter has: Whether a standard field is read from elsewhere.
    static func doubt(about name: Name, _ node: Profile.Node, has: (String) -> Bool) -> Doubt? {
        guard node.has(.number) || !node.has(.flag), !name.has(Words.prices) else { return nil }
        // No field could read it.
        if isInNights(node), node.texts.contains(where: { $0.first?.isNumber == false }) { return .rule }
        let open = ["minNights", "maxNights"].filter { !has($0) }
        if name.has(["min", "max"]) {
            let field = name.has(["min"]) ? "minNights" : "maxNights"
            let isOfStay =
                name.has(nights.union(["week", "month"])) || isInNights(node)
                || (node.mostly(.wholeNumber) && name.words != ["max"]
                    && name.words.allSatisfy { $0 == "min" || $0 == "max" || lets.contains($0) })
                || mayBeNights(name, node, hasGuests: has("guests"))
            return isOfStay && (open.contains(field) || name.has(seasons)) ? .stayLength(fields: [field]) : nil
        }
        guard !open.isEmpty, !name.has(tallies), !FieldName.words(node.path).contains("per") else { return nil }
        let others = name.words.filter { !nights.contains($0) && !lengths.contains($0) }
        // By themselves, stays are those that it has had.
        let isNamedSo = name.words.contains(where: nights.contains) && others.count <= 1 && name.words != ["stay"]
        return isInNights(node) || (isNamedSo && node.always(.wholeNumber)) ? .stayLength(fields: open) : nil
    }

    /// The least or the most of something unknown goes by its values. The names here are those of what it is not, so
    /// one that is missing costs a question and never a wrong answer.
    private static func mayBeNights(_ name: Name, _ node: Profile.Node, hasGuests: Bool) -> Bool {
        guard node.always(.wholeNumber), name.holders.joined().allSatisfy(Words.termHolders.contains),
            !name.words.contains(where: Words.measured.contains), let most = node.texts.compactMap({ Int($0) }).max()
        else { return false }
        guard name.has(["min"]) else { return hasGuests && (14...1125).contains(most) }
        // After a noun, or before a place, min is minutes.
        let isLeast = name.words.first == "min" || name.leafKey.utf8.holds("mini".utf8)
        return isLeast && !name.has(["to", "from"]) && (2...90).contains(most)
    }

    /// As `3 nights` and `min. 2 nights` are.
    private static func isInNights(_ node: Profile.Node) -> Bool {
        !node.texts.isEmpty
            && node.texts.allSatisfy { text in
                let words = Name(text.replacing(".", with: " ")).words.filter { $0 != "min" && $0 != "stay" }
                return words.count == 2 && Int(words[0]).map { $0 < 400 } == true && words[1] == "night"
                    && text.allSatisfy { !$0.isCurrencySymbol && $0 != "/" } && !text.contains("per")
            }
    }
}
