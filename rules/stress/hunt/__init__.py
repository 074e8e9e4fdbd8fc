"""The hunt: creatures and the motion tracker."""
