// The StayCatalogTests module.
