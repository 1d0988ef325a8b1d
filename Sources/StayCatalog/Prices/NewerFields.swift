import StayModel

/// What to do with a value of format 2 that cannot be read. An older catalog may mean something else by its name, and
/// must lose no row to it.
final class NewerFields {
    /// Whether the catalog says that it is of format 2.
    let areStrict: Bool
    private var passedOver: [(field: String, count: Int, example: String)] = []

    init(areStrict: Bool) {
        self.areStrict = areStrict
    }

    /// Throws the fault in format 2, and otherwise keeps it for a notice.
    func passOver(_ fault: FieldFault, in id: ListingID?) throws(FieldFault) {
        guard !areStrict else { throw fault }
        let field = fault.field ?? ""
        if let index = passedOver.firstIndex(where: { $0.field == field }) {
            passedOver[index].count += 1
        } else if passedOver.count < 20 {
            let place = id.map { "in listing \(printable($0.description)), " } ?? ""
            passedOver.append((field, 1, place + fault.detail))
        }
    }

    var notices: [String] {
        passedOver.map { field, count, example in
            "\(quoted(field)) has no effect, and is not charged, where it cannot be read as a rule (\(count)): \(example). "
                + "To refuse such rows instead, put in a config file: \(ConfigLine.setting("stayedgeFormat", 2))"
        }
    }
}
