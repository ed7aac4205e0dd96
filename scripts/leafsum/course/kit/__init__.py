"""The teaching kit, made from the built site: PDFs, slides and an offline copy."""
