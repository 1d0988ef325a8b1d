import StayCatalog

extension ChangeLog {
    /// The tables that a catalog is read from, in the order of their names.
    ///
    /// Which listings an edit touches is known only where a table's rows are read as they are. Behind a view or a
    /// SELECT it could be any, unless the owner has said which column tells.
    /// - Parameter stated: What the owner has said.
    func tables(behind layout: DatabaseLayout, stated: [TrackedTable]) throws -> [TrackedTable] {
        guard layout.listings.idColumn != nil else {
            throw TrackingError("\(layout.listings.name) has no id column, and changes are logged by id")
        }
        var idColumns: [String: Set<String?>] = [:]
        for case let query? in [layout.listings, layout.calendar, layout.bookings, layout.amenities, layout.settings] {
            let own = try query.table.flatMap(table(named:))
            if let own { idColumns[own, default: []].insert(query.idColumn?.name) }
            // Even a plain table may draw on others, through inheritance or a row security policy.
            for table in try tablesRead(by: query.select) where table != own {
                idColumns[table, default: []].insert(stated.last { $0.name == table }?.idColumn)
            }
        }
        return idColumns.sorted { $0.key < $1.key }.map { name, columns in
            TrackedTable(name: name, idColumn: columns.count == 1 ? columns.first ?? nil : nil)
        }
    }

    /// Throws unless `installed` logs every edit that could change the catalog.
    func requireComplete(_ installed: [TrackedTable], for layout: DatabaseLayout) throws {
        for needed in try tables(behind: layout, stated: installed) {
            guard let found = installed.first(where: { $0.name == needed.name }),
                found.idColumn == nil || found.idColumn == needed.idColumn, try isIntact(found)
            else {
                throw TrackingError(
                    "the triggers of table \(quoted(needed.name)) are missing or out of date; run stayedge track again")
            }
        }
    }
}
