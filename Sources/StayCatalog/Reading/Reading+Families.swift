import StayModel
import StayRules

/// A whole and its parts close each other, so a first pass finds which listings must wait for others.
extension Reading {
    /// A listing names its whole only after rows that may include it have been passed on.
    struct LateWhole: Error, CustomStringConvertible {
        let path: String

        var description: String {
            "\(quoted(path)) first appears far into it; say so in a config file: "
                + Mapping.Part(.listings).line(Binding(path, .field("partOf"))).description
        }
    }

    /// Brings the plan's links up to date for the rows of the selection.
    func findWholes() throws {
        if case .ids(let ids, _) = selection {
            for id in ids { plan.families.link(id, to: nil) }
        } else {
            plan.families = Families()
        }
        try forEachRecord { id in
            if let whole = try? whole() { plan.families.link(id, to: whole) }
            // As a family, they share the question.
            for link in doubtedLinks {
                for value in link.value.isContainer ? Array(link.value.children) : [link.value] {
                    guard let other = try? value.listingID(isUntyped: plan.parts.rows.traits.isUntyped) else {
                        continue
                    }
                    plan.families.join(other, with: id)
                }
            }
        }
    }

    var doubtedLinks: [FieldMap.Match] {
        var links: [FieldMap.Match] = []
        fields.forEachOther { if $0.source.binding.doubt?.isLink == true, $0.value.isHeld { links.append($0) } }
        return links
    }

    /// Of the loaded row. Zero is how a column that cannot be null says none.
    func whole() throws(FieldFault) -> ListingID? {
        guard let match = fields[.partOf], match.value.isHeld else { return nil }
        let id = try match.read { value throws(ValueFault) in
            try value.listingID(isUntyped: plan.parts.rows.traits.isUntyped)
        }
        return plan.config.sameIDs[id] ?? id
    }

    /// The loaded row, which is hidden, with only its calendar.
    func hiddenMember(_ id: ListingID) -> Listing {
        var member = Listing(layer: id)
        let calendar = calendar(of: &member, rest: related.claimRest(of: id), in: related.market(of: id))
        var placer = CalendarPlacer(DraftHotel())
        placer.add(calendar, to: &member, of: .listing)
        _ = worker.inquiry.take()
        return member
    }
}
