// The StayCatalog module.
