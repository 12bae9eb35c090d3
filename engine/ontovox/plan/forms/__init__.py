"""A plan as a FHIR Questionnaire: its outline, its response, and the FHIRPath that reads that response."""
