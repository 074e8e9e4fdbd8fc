"""The hunt: creatures, androids, and the motion tracker."""
