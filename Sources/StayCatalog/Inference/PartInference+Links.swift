import StayRules

/// The fields that hold the ids of other listings, which may be their wholes or their parts.
extension PartInference {
    /// Small numbers are ids by chance, so those need a name such as these, or a foreign key.
    private static let linking = Words.set(
        "parent belong whole within inside part contain contained container master child sub linked link combo combined share shared"
    )

    /// A parent that is let itself, and to more guests than any child is, is their whole.
    func namesWhole(_ candidate: Candidate) -> Bool {
        guard candidate.name.has(["parent", "whole"]), part.paths(of: "partOf").isEmpty,
            !given.fields.contains("partOf"),
            let ids = node(for: "id"), let guests = node(for: "guests"),
            node(for: "pricePerNight")?.isEverEmpty == false
        else { return false }
        return candidate.node.namesLarger(by: ids, guests: guests)
    }

    func doubtAboutLink(_ candidate: Candidate) -> Doubt? {
        let (node, name) = (candidate.node, candidate.name)
        guard part.kind == .listings, !candidate.isJoined, !node.isAccountedFor, !name.has(Words.loose),
            name.holders.joined().allSatisfy(Words.termHolders.contains), !node.has(.records),
            !name.has(Words.people)
        else { return nil }
        let isNamedSo = name.has(Self.linking) && !name.has(Words.measured.subtracting(["id", "link", "room", "unit"]))
        let ids = self.node(for: "id")
        // It may name them by a code or a title that is not their id.
        if isNamedSo, node.isEverEmpty, !node.mostly(.number), ids.map(node.sharesValues) != true,
            profile.nodes.contains(where: {
                $0.path != node.path && $0.isUnique && !$0.isEverEmpty && node.sharesValues(with: $0)
            })
        {
            return .namedWhole
        }
        guard let ids else { return nil }
        if node.has(.list) {
            let isOfParts = ["part", "component", "subunit", "sublisting"].contains(name.head)
            let holdsIDs = node.holdsElements(of: ids) && (isNamedSo || !ids.mostly(.number))
            return isOfParts || holdsIDs ? .parts : nil
        }
        if keys.foreign.contains(node.path) { return keys.own.contains(node.path) ? .parent : nil }
        // What every row has for itself is another spelling of its id.
        guard node.sharesValues(with: ids), node.isEverEmpty || !node.isUnique else { return nil }
        let isCount = name.has(["child"]) && !name.has(["id"]) && !name.leafKey.hasSuffix("of")
        return (ids.mostly(.number) ? isNamedSo && !isCount : node.isEverEmpty || isNamedSo) ? .parent : nil
    }
}
