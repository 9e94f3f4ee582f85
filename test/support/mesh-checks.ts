export * from '../../app/testing/mesh-checks.js';
